// Part of a log file, read off the window's thread. Each `file:line` in it is a link.
#pragma once

#include "model/log_span.h"
#include "models/task.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace shakedown {

/// Read-only code that can be moved through by keyboard.
void styleAsCode(QPlainTextEdit* view, const QString& accessibleName);

class LogView : public QPlainTextEdit {
    Q_OBJECT

public:
    LogView();

    /// Shows the last 512 KiB of `span` in `folder`; while `growing`, also what is added to it.
    void showLog(const QString& folder, const LogSpan& span, bool growing = false);

signals:
    void locationChosen(const QString& file, int line);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void readMore();
    void append(const QString& text);
    void follow(const QTextCursor& cursor);

    QString m_path;
    LogSpan m_span;
    qint64 m_readTo = 0;
    bool m_growing = false;
    QTimer m_timer;
    Task m_reading;
};

} // namespace shakedown
