// CTest's rules for whether an entry passed.
#pragma once

#include "model/entry.h"
#include "model/test_result.h"
#include "process/process.h"

namespace shakedown {

/// The verdict of an entry that will not be started, if it will not.
std::optional<EntryVerdict> verdictWithoutRunning(const Entry& entry);

EntryVerdict judgeEntry(const EntryRules& rules, const ProcessEnd& end, const QString& logPath);

/// Why a test failed whose program Shakedown stopped, at its time limit or that of its log.
Reason reasonOfStop(const ProcessEnd& end);

} // namespace shakedown
