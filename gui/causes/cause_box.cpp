#include "causes/cause_box.h"

#include "model/text.h"
#include "widgets/questions.h"

#include <QDir>

namespace shakedown {

CauseBox::CauseBox() : m_buttons(holding(row({m_fix, m_other, Stretch()}, {0, 3, 0, 0}, 6))) {
    setProperty("role", "box");
    m_summary->setObjectName("causeSummary");
    m_evidence->setObjectName("causeEvidence");
    m_remedy->setObjectName("causeRemedy");
    m_evidence->setFont(codeFont());
    m_other->setMenu(m_others);
    setLayout(column({m_summary, m_evidence, m_remedy, m_buttons}, {12, 8, 12, 8}, 3));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(m_fix, &QPushButton::clicked, this, [this] { emit fixChosen(m_first); });
    hide();
}

void CauseBox::showCause(const Cause* cause, bool withFixes) {
    setVisible(cause != nullptr);
    if (cause == nullptr) {
        return;
    }
    const Diagnosis& diagnosis = cause->diagnosis;
    setTone(this, cause->advice ? Tone::Plain : Tone::Warn);
    showText(m_summary, diagnosis.summary.isEmpty() ? cause->title : diagnosis.summary);
    QStringList evidence = diagnosis.evidence.mid(0, 3);
    std::ranges::transform(evidence, evidence.begin(),
                           [](const QString& line) { return clipped(line, 160); });
    showText(m_evidence, evidence.join('\n'));
    showText(m_remedy, diagnosis.remedy);
    setAccessibleName(m_summary->text());

    m_first = cause->fixes.value(0);
    m_fix->setText(withoutShortcuts(m_first.title));
    m_fix->setVisible(!cause->fixes.isEmpty());
    m_others->clear();
    for (const Fix& fix : cause->fixes) {
        const QString folders = QDir::toNativeSeparators(fix.libraryFolders.join(", "));
        m_others
            ->addAction(withoutShortcuts(folders.isEmpty() ? fix.title : folders), this,
                        [this, fix] { emit fixChosen(fix); })
            ->setObjectName(fix.libraryFolders.value(0).section('/', -2));
    }
    if (cause->folderHelps) {
        m_others->addAction(tr("Browse…"), this, &CauseBox::askForFolder)
            ->setObjectName("browseForLibrary");
    }
    m_other->setText(cause->fixes.isEmpty() ? tr("Choose its folder ▾") : tr("Choose another ▾"));
    m_other->setVisible(cause->folderHelps || cause->fixes.size() > 1);
    m_buttons->setVisible(withFixes && (cause->folderHelps || !cause->fixes.isEmpty()));
}

void CauseBox::askForFolder() {
    shakedown::askForFolder(
        this, tr("The folder that holds the library"),
        [this](const QString& folder) { emit fixChosen({.libraryFolders = {folder}}); });
}

} // namespace shakedown
