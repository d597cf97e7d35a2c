// A message on the user's desktop, from a program that has no window.
#pragma once

#include "model/command.h"

namespace shakedown {

/// Where a job finds this desktop. cron tells it nothing of that.
Variables desktopVariables();

/// Both texts are shown as they are. False if no desktop took it.
bool showNotification(const QString& title, const QString& text);

} // namespace shakedown
