#include "gui/timing.h"

#include <QElapsedTimer>
#include <QTimer>

#include <iostream>

namespace shakedown {

void printTime(const char* what, Driver& user, const std::function<void()>& action,
               const std::function<bool()>& isDone) {
    QElapsedTimer clock;
    clock.start();
    action();
    qint64 longest = clock.elapsed();
    QTimer tick;
    tick.start(1);
    for (bool done = false; !done;) {
        const qint64 before = clock.elapsed();
        done = isDone();
        done ? user.window().repaint()
             : QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        longest = std::max(longest, clock.elapsed() - before);
    }
    std::cout << what << ": " << clock.elapsed() << " ms, longest pause " << longest << " ms\n";
}

} // namespace shakedown
