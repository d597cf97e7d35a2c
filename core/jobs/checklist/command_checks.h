// The checks that run a command of the checklist's in an entry's environment, or the device's own.
#pragma once

#include "jobs/checklist/entry_site.h"
#include "jobs/number_files.h"
#include "model/event.h"

namespace shakedown::qa {

struct CheckPlace {
    const EntrySite& site;
    const Target& device;
    const Transcript& log;
    EventSink report;            ///< To the entry's run.
    NumberFiles firstReferences; ///< The check's, as they were before any check ran.
};

/// The files that an accuracy command is held against, as they are now. Empty for another check.
NumberFiles referencesOf(const Check& check, const EntrySite& site);

/// Reports the command as a test of the run, with its cases if it is of a known framework. One that
/// ran no case does not pass, nor does one that found no GPU on a GPU entry.
Finding checkProgram(const Check& check, const CheckPlace& place);

Finding checkNumbers(const Check& check, const CheckPlace& place);
Finding checkSmoke(const CheckPlace& place);

/// The seconds that one command gets.
double timeLimitOf(const Check& check);

} // namespace shakedown::qa
