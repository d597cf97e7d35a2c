// Read-only code whose lines have colours: a diff, a patch or a tree of libraries.
#pragma once

#include "theme.h"

#include <QPlainTextEdit>

namespace shakedown {

struct TonedLine {
    QString text;
    Tone tone = Tone::Plain;
    qsizetype markBegin = 0; ///< A part that stands out.
    qsizetype markEnd = 0;
};

class TonedText : public QPlainTextEdit {
    Q_OBJECT

public:
    TonedText(const QString& accessibleName, const char* name);

    void setLines(QList<TonedLine> lines);

protected:
    void changeEvent(QEvent* event) override;

private:
    void layOut();

    QList<TonedLine> m_lines;
};

} // namespace shakedown
