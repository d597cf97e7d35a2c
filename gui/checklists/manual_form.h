// A manual step: its instructions, the tester's notes and screenshots, and Pass or Fail.
#pragma once

#include "checklists/round_state.h"
#include "jobs/checklist/decisions.h"
#include "widgets/parts.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

namespace shakedown {

/// For the name that goes on a record. All such fields remember the same one.
QLineEdit* newPersonField(const char* name);

class ManualForm : public QWidget {
    Q_OBJECT

public:
    explicit ManualForm(RoundState& state);

    /// What is being typed stays, if this is the step that is shown already.
    void showStep(const qa::Check& check, const QString& entry, const qa::GridCell& cell);

    /// Saves notes and screenshots that are new, without deciding anything.
    void keepNotes();

signals:
    void failed(const Diagnosis& why);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void answer(std::optional<qa::CellStatus> status);
    void paste();
    void chooseFiles();
    void addPicture(const QImage& image);
    void showPictures();
    void openPicture(int position);

    RoundState& m_state;
    QString m_round;
    qa::CellName m_cell;
    qa::CellResult m_shown;
    QByteArrayList m_pictures;
    bool m_edited = false;
    QLabel* m_instructions = newParagraph();
    QPlainTextEdit* m_notes;
    QListWidget* m_thumbnails = new QListWidget;
    QLineEdit* m_person = newPersonField("tester");
    QPushButton* m_remove = newButton(tr("Remove"), "removeScreenshot", "link");
    QPushButton* m_reopen = newButton(tr("Not done"), "reopenStep");
};

} // namespace shakedown
