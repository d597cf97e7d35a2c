#include "jobs/import_job.h"

namespace shakedown {

Run importBenchmarks(const QString&, const QStringList&) {
    return {};
} // SKELETON

} // namespace shakedown
