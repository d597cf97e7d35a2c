// Ending every descendant of this process, daemons that left their session included.
#pragma once

namespace shakedown {

/// Makes orphaned descendants children of this process, so that none can slip away.
void adoptOrphans();

/// Asks all descendants to stop, and kills those that have not after two seconds.
void endDescendants();

} // namespace shakedown
