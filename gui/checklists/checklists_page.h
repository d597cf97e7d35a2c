// Can we release? A project's checklists: making and editing them, running rounds, and taking in
// other machines' bundles.
#pragma once

#include "checklists/checklist_bar.h"
#include "checklists/checklist_survey.h"
#include "checklists/round_view.h"
#include "run/trust_gate.h"
#include "widgets/empty_view.h"

namespace shakedown {

class ChecklistsPage : public QWidget {
    Q_OBJECT

public:
    ChecklistsPage(Project project, const std::vector<Revision>& revisions);
    ~ChecklistsPage() override;
    Q_DISABLE_COPY_MOVE(ChecklistsPage)

    [[nodiscard]] const RoundState& state() const { return m_state; }

    enum class Into { ShownRound, TheirOwnRelease, NewRound };
    /// A single run's bundle is opened in the history.
    void importBundles(const QStringList& files, Into into);

signals:
    void runChosen(const QString& id);
    void runImported(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;
    bool event(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addActions();
    void connectParts();
    /// Lists the checklists, and shows `round` or else the latest of `wanted`.
    void survey(const qa::KnownChecklist& wanted, const QString& round = {});
    void showSurvey(const ChecklistSurvey& found, const QString& round);
    void resurvey() { survey(m_bar->checklist(), m_state.round().id); }
    void edit(const qa::Checklist& checklist, const QString& path);
    void say(Tone tone, const Diagnosis& message);

    Project m_project;
    RoundState m_state;
    TrustGate m_gate;
    std::optional<qa::Checklist> m_checklist; ///< As its file has it now.
    bool m_followsBar = false; ///< The user has chosen a branch or channel, and not a round.
    bool m_saysProblem = false;
    bool m_saysError = false;
    bool m_justSaved = false;
    QStringList m_refused; ///< Bundles of another release.
    ChecklistBar* m_bar;
    RoundView* m_view;
    EmptyView* m_content;
    Notice* m_notice = new Notice(Tone::Bad);
    QPushButton* m_asNewRound = newButton(tr("Open as a round of its own"), "importAsNewRound");
    QPushButton* m_new = newButton(tr("New ▾"), "newChecklist");
    QPushButton* m_edit = newButton(tr("Edit…"), "editChecklist");
    QPushButton* m_nightly = newButton(tr("Nightly…"), "scheduleChecklist");
    QPushButton* m_import = newButton(tr("Import bundle…"), "importBundle");
    Task m_surveying;
    Task m_importing;
};

} // namespace shakedown
