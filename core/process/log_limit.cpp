#include "process/log_limit.h"

#include "model/error.h"
#include "model/text.h"

namespace shakedown {

qint64 logLimit() {
    const QString text = qEnvironmentVariable("SHAKEDOWN_LOG_LIMIT_MIB");
    const qint64 mebibytes = text.isEmpty() ? 2048 : text.toInt();
    if (mebibytes <= 0) {
        throw Error::input(
            {.code = "bad-options",
             .summary = tr("SHAKEDOWN_LOG_LIMIT_MIB is “%1”, which is not a size.").arg(text),
             .remedy = tr("Give a whole number of mebibytes, such as 500, or unset it.")});
    }
    return mebibytes << 20;
}

ProcessEnd stoppedAtLogLimit(double seconds) {
    return {.how = ProcessEnd::How::TimedOut,
            .detail = tr("Stopped for printing too much: a log may take %1 "
                         "(SHAKEDOWN_LOG_LIMIT_MIB changes that)")
                          .arg(bytesText(logLimit())),
            .seconds = seconds,
            .atLogLimit = true};
}

bool hitLogLimit(const ProcessEnd& end) {
    return end.atLogLimit;
}

} // namespace shakedown
