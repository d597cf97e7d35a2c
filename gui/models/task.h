// Work that the window must not wait for. Starting it again, or destroying it, stops what was under
// way and drops its result.
#pragma once

#include "model/error.h"
#include "model/stage.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <functional>

namespace shakedown {

class Task {
public:
    using OnError = std::function<void(const Diagnosis&)>;

    Task() { cancel(); }
    ~Task() { cancel(); }
    Q_DISABLE_COPY_MOVE(Task)

    /// `work` takes a stop token and a ProgressSink, runs on another thread, and may not touch the
    /// task's owner. The other three run on the window's thread.
    template <typename Work, typename OnResult>
    void start(Work work, OnResult onResult, OnError onError, ProgressSink onProgress = {}) {
        cancel();
        m_stop = {};
        pool().start([=, source = m_stop] {
            const std::stop_token stop = source.get_token();
            const ProgressSink progress = [stop, onProgress](const Progress& now) {
                if (onProgress) {
                    deliver(stop, std::bind_front(onProgress, now));
                }
            };
            try {
                // Moved all the way, as it may be a very large run.
                deliver(stop, [onResult, result = work(stop, progress)]() mutable {
                    onResult(std::move(result));
                });
            } catch (const std::exception& failure) {
                deliver(stop, std::bind_front(onError, asError(failure).diagnosis()));
            }
            deliver(stop, [ended = source]() mutable { ended.request_stop(); });
        });
    }

    void cancel() { m_stop.request_stop(); }
    [[nodiscard]] bool isRunning() const { return !m_stop.stop_requested(); }

private:
    /// Tasks mostly wait, on disks and networks, so a slow one must not hold up the others.
    static QThreadPool& pool() {
        QThreadPool& shared = *QThreadPool::globalInstance();
        shared.setMaxThreadCount(32);
        return shared;
    }

    static void deliver(const std::stop_token& stop, std::function<void()> call) {
        QMetaObject::invokeMethod(QCoreApplication::instance(), [stop, call = std::move(call)] {
            if (!stop.stop_requested()) {
                call();
            }
        });
    }

    std::stop_source m_stop;
};

} // namespace shakedown
