// Passes on a count of bytes no more often than a person can read it.
#pragma once

#include "model/stage.h"

#include <QDeadlineTimer>

namespace shakedown {

class ByteMeter {
public:
    ByteMeter(QString activity, ProgressSink sink)
        : m_activity(std::move(activity)), m_sink(std::move(sink)) {}

    void update(qint64 done, qint64 total) {
        if (m_quiet.hasExpired()) {
            report(done, total);
        }
    }

    void finish(qint64 total) { report(total, total); }

private:
    void report(qint64 done, qint64 total) {
        m_quiet.setRemainingTime(100);
        if (m_sink) {
            m_sink({done, total, m_activity});
        }
    }

    QString m_activity;
    ProgressSink m_sink;
    QDeadlineTimer m_quiet;
};

} // namespace shakedown
