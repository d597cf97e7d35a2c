// The Reproduce CI page: why did CI fail? Evidence or a job goes in, and a plan comes out to be
// run.
#pragma once

#include "ci/evidence_box.h"
#include "ci/job_list.h"
#include "ci/plan_view.h"
#include "run/revision_picker.h"
#include "widgets/empty_view.h"

#include <QComboBox>
#include <QSet>

namespace shakedown {

class CiPage : public QWidget {
    Q_OBJECT

public:
    CiPage(Project project, const std::vector<Revision>& revisions);

    void take(const QMimeData& dropped) { m_evidence->take(dropped); }
    /// With no job, it finds the commit and the job of the request's evidence.
    void showRequest(const RunRequest& request);

    /// `request` with what the user has changed in its job's plan since that last ran.
    RunRequest withEdits(RunRequest request);

signals:
    /// `revision` is what the user has to trust.
    void runWanted(const RunRequest& request, const Revision& revision);
    void runChosen(const QString& id);
    void targetsChanged();

private:
    void showEvent(QShowEvent* event) override;
    QWidget* actionBar();
    void connectParts();
    void takeEvidence();
    void survey(bool atEvidence);
    void showSurvey(const CiSurvey& found);
    void chooseJob(const QString& id);
    void review();
    void changeStep(const QString& name, const std::optional<StepChoice>& choice);
    void askForTargetName();
    void offerRun(bool possible);
    [[nodiscard]] RunRequest request() const;

    Project m_project;
    QString m_mergeInto;
    std::optional<Revision> m_revision; ///< Empty until its jobs are known.
    QString m_job;
    std::optional<RunRequest> m_restoring;      ///< Until its evidence has been loaded.
    QMap<QString, QList<StepChoice>> m_choices; ///< By job.
    QSet<QString> m_edited;                     ///< The jobs whose choices are newer than any run.
    RevisionPicker* m_picker = new RevisionPicker(RevisionPicker::Role::Head);
    QLabel* m_merge = newLabel({}, "", Tone::Muted);
    QComboBox* m_tries = new QComboBox;
    QPushButton* m_save = newButton(tr("Save as a target…"), "saveJob");
    QPushButton* m_run = newButton({}, "runCiJob", "primary");
    EvidenceBox* m_evidence;
    Notice* m_notice = new Notice(Tone::Bad);
    JobList* m_jobs = new JobList;
    PlanView* m_plan = new PlanView;
    EmptyView* m_planOrNot = new EmptyView(m_plan);
    EmptyView* m_content;
    Task m_surveying;
    Task m_reviewing;
};

} // namespace shakedown
