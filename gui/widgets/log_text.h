// One page of a log, in its colours. Each `file:line` in it is a link.
#pragma once

#include "models/log_pages.h"

#include <QPlainTextEdit>

namespace shakedown {

class LogText : public QPlainTextEdit {
    Q_OBJECT

public:
    LogText();

    [[nodiscard]] const LogPage& page() const { return m_page; }

    /// Keeps the top row and the selection where they are, if the new page has them.
    void setPage(LogPage page);

    /// The offset of the first row in view.
    [[nodiscard]] qint64 top() const;
    void scrollTo(qint64 offset);
    [[nodiscard]] bool showsEndOfLog() const;
    /// Whether more rows should be read soon, as the page ends before the log does.
    [[nodiscard]] bool isNearEdge() const;

    /// Of the selection, if there is one.
    [[nodiscard]] std::optional<LogPlace> selectionStart() const;
    void select(LogPlace start, qsizetype length);

signals:
    void locationChosen(const QString& file, int line);
    void searchWanted();
    /// Ctrl+Home or Ctrl+End.
    void endWanted(Direction which);

protected:
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] LogPlace placeAt(int position) const;
    [[nodiscard]] QTextBlock blockAt(qint64 offset) const;
    [[nodiscard]] int positionOf(LogPlace place) const;
    void colourRows();
    void follow(const QTextCursor& cursor);

    LogPage m_page;
};

} // namespace shakedown
