// A span of a log file of any size, with search. Only the page in view is read, off the window's
// thread.
#pragma once

#include "models/task.h"
#include "widgets/log_text.h"
#include "widgets/parts.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QTimer>

namespace shakedown {

class LogView : public QWidget {
    Q_OBJECT

public:
    LogView();

    /// Shows `span` in `folder`; while `growing`, also what is added to it.
    void showLog(const QString& folder, const LogSpan& span, bool growing = false);

signals:
    void locationChosen(const QString& file, int line);

private:
    QWidget* newSearchRow();
    /// Reads the page at `offset`, shows it, and calls `then`.
    void load(qint64 offset, const std::function<void()>& then);
    void goTo(qint64 offset);
    void takeGrowth();
    void followScrolling();
    void search(Direction direction, bool pastSelection);

    LogSpan m_span; ///< With its whole path.
    qint64 m_centredOn = -1;
    bool m_growing = false;
    bool m_placing = false; ///< The scrolling that is heard of is not the user's.
    LogText* m_text = new LogText;
    QScrollBar* m_position = new QScrollBar; ///< In the whole log, if that is more than a page.
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_status = newLabel({}, "", Tone::Muted);
    QWidget* m_searchRow = nullptr;
    QTimer m_timer;
    Task m_reading;
    Task m_searching;
};

} // namespace shakedown
