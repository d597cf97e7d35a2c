// A program's output in which each number is a link. The arrow keys go from number to number.
#pragma once

#include "perf/output_numbers.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace shakedown {

class NumberView : public QPlainTextEdit {
    Q_OBJECT

public:
    NumberView();

    void showOutput(const QString& output);
    [[nodiscard]] const QString& output() const { return m_output; }
    [[nodiscard]] bool hasNumbers() const { return !m_numbers.isEmpty(); }

    /// Shows what is measured, if anything is.
    void mark(const std::optional<TextRange>& range);

signals:
    void numberChosen(TextRange number);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// Positions in `m_numbers`, or -1.
    [[nodiscard]] qsizetype numberAt(const QPoint& point) const;
    [[nodiscard]] qsizetype numberOnNextLine(int step) const;
    [[nodiscard]] QTextCursor cursorAt(qsizetype position) const;
    void choose(qsizetype number);

    QString m_output;
    QList<TextRange> m_numbers;
    qsizetype m_current = -1;
    std::optional<TextRange> m_marked;
    QSyntaxHighlighter* m_links;
};

} // namespace shakedown
