// A diagnosis in a box: what happened, the evidence, what to do, and buttons that do it.
#pragma once

#include "widgets/parts.h"

namespace shakedown {

class Notice : public QFrame {
    Q_OBJECT

public:
    /// Hidden until it has something to say.
    explicit Notice(Tone tone);

    void say(const Diagnosis& diagnosis);
    void sayIn(Tone tone, const Diagnosis& diagnosis);
    void addButton(QPushButton* button);

private:
    QLabel* m_summary = newParagraph({}, "strong");
    QLabel* m_evidence = newParagraph();
    QLabel* m_remedy = newParagraph();
};

} // namespace shakedown
