// The verdict as one sentence, with the next thing to do. While a run lasts, its progress instead.
#pragma once

#include "causes/cause_actions.h"
#include "models/run_state.h"
#include "models/task.h"
#include "widgets/parts.h"

#include <QProgressBar>

namespace shakedown {

class VerdictBanner : public QFrame {
    Q_OBJECT

public:
    VerdictBanner(const RunState& state, CauseActions& actions);

signals:
    void rerunFailedChosen();
    void exactRunChosen();
    void controlRunChosen();
    void targetChosen();
    void setupChosen();
    void signedIn();
    void logChosen();
    void planChosen();
    void optionsChosen();
    void exportFailed(const Diagnosis& why);

private:
    void refresh();
    void showProgress(const Run& run);
    void showCauseButtons(const Run& run);
    void recallDuration();

    const RunState& m_state;
    QLabel* m_sentence = newParagraph({}, "title");
    QLabel* m_detail = newParagraph({}, "", Tone::Muted);
    QLabel* m_evidence = newParagraph();
    QLabel* m_subject = newParagraph({}, "caption");
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_rerun = newButton(tr("Rerun failed"), "rerunFailed");
    QPushButton* m_triage = newButton({}, "findCauses");
    QPushButton* m_bisect = newButton(tr("Bisect…"), "bisectBuild");
    QPushButton* m_resume = newButton(tr("Resume"), "resumeBisect", "primary");
    QPushButton* m_exact = newButton(tr("Run exactly"), "runExactly");
    QPushButton* m_control = newButton(tr("Control run"), "controlRun");
    QPushButton* m_target = newButton(tr("Edit target…"), "errorTarget");
    QPushButton* m_setUp = newButton(tr("Set up…"), "errorSetup", "primary");
    QPushButton* m_signIn = newButton(tr("Sign in…"), "errorSignIn", "primary");
    QPushButton* m_log = newButton(tr("Show log"), "showLog");
    QPushButton* m_options = newButton(tr("Options…"), "errorOptions");
    QPushButton* m_plan = newButton({}, "showPlan");
    QPushButton* m_export = newButton(tr("Export ▾"), "export");
    double m_usualSeconds = 0; ///< Of the last run like this one.
    Task m_recalling;
};

} // namespace shakedown
