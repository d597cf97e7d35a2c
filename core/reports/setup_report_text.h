// The doctor's report and disk use, for a terminal and as JSON.
#pragma once

#include "model/disk_item.h"
#include "model/setup_report.h"

namespace shakedown {

/// "downloaded", "built once, then cached".
QString readinessText(const DependencyOffer& offer);

QString setupText(const SetupReport& setup);
QByteArray setupJson(const SetupReport& setup);

/// A sum for each kind, then each item but the many logs.
QString diskText(const QList<DiskItem>& items);

/// `key` is `items` or `removed`.
QByteArray diskJson(const char* key, const QList<DiskItem>& items);

} // namespace shakedown
