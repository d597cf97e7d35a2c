// Recognising a GoogleTest program, listing its cases and running some of them.
#pragma once

#include "testing/entry.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace shakedown {

/// Sets `googleTest` by looking inside each program, never by running it.
void recogniseGoogleTest(std::vector<Entry>& entries);

/// The cases that the entry's command would run. Empty if the program does not list them.
std::optional<QStringList> listCases(const Entry& entry, const std::stop_token& stop);

/// `command` narrowed to `cases`. A list too long for a command line goes into `flagFile`.
Command withOnlyCases(const Command& command, const QStringList& cases, const QString& flagFile);

} // namespace shakedown
