// The choices for a new round: checklist, revision, channel and where its cells run.
#pragma once

#include "checklists/round_state.h"
#include "jobs/checklist/source.h"
#include "jobs/project.h"
#include "run/revision_picker.h"

#include <QComboBox>

namespace shakedown {

class ChecklistBar : public QFrame {
    Q_OBJECT

public:
    ChecklistBar(Project project, const std::vector<Revision>& revisions, const RoundState& state);

    /// Chooses `wanted` if it is among them, by its file or else by its name.
    void setChecklists(const QList<qa::KnownChecklist>& checklists,
                       const qa::KnownChecklist& wanted);
    /// With `open`, others can be typed, as a generator's channels are not known beforehand.
    void setChannels(const QStringList& channels, bool open);
    void setChoices(const qa::RoundRequest& request);

    [[nodiscard]] qa::KnownChecklist checklist() const;
    [[nodiscard]] qa::RoundRequest request() const;
    /// Whether the branch and channel are those of `other`.
    [[nodiscard]] bool hasChosen(const qa::RoundRequest& other) const;
    [[nodiscard]] RoundState::Cluster cluster() const;

    /// At the right of the title, also in the order of Tab.
    void addButtons(std::initializer_list<QPushButton*> buttons);
    void focusRun() { m_run->setFocus(); }

signals:
    void checklistChosen();
    void choiceChanged();
    void runWanted();
    void cancelWanted();

private:
    QWidget* slurmFields();
    void refresh();

    Project m_project;
    const RoundState& m_state;
    QList<qa::KnownChecklist> m_known;
    QComboBox* m_checklists = new QComboBox;
    RevisionPicker* m_picker = new RevisionPicker(RevisionPicker::Role::Head);
    QComboBox* m_channel = new QComboBox;
    QComboBox* m_place = new QComboBox;
    QLineEdit* m_partition = new QLineEdit;
    QLineEdit* m_account = new QLineEdit;
    QLineEdit* m_time = new QLineEdit;
    QPushButton* m_run = newButton(tr("Run"), "runChecklist", "primary");
    QPushButton* m_cancel = newButton(tr("Cancel"), "cancelChecklist");
    QHBoxLayout* m_actions = row({}, {}, 6);
};

} // namespace shakedown
