#include "widgets/notice.h"

#include "model/text.h"

namespace shakedown {

Notice::Notice(Tone tone) {
    setProperty("role", "box");
    setProperty("tone", nameOf(tone));
    m_summary->setObjectName("noticeSummary");
    m_evidence->setFont(codeFont());
    QHBoxLayout* content = row({column({m_summary, m_evidence, m_remedy}, {}, 3)}, {12, 8, 12, 8});
    content->setStretch(0, 1);
    setLayout(content);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Notice::say(const Diagnosis& diagnosis) {
    showText(m_summary, diagnosis.summary);
    showText(m_evidence, clipped(diagnosis.evidence.mid(0, 5).join('\n'), 600));
    showText(m_remedy, diagnosis.remedy);
    setAccessibleName(diagnosis.summary);
    setVisible(!diagnosis.summary.isEmpty());
}

void Notice::sayIn(Tone tone, const Diagnosis& diagnosis) {
    setTone(this, tone);
    say(diagnosis);
}

void Notice::addButton(QPushButton* button) {
    layout()->addWidget(button);
}

} // namespace shakedown
