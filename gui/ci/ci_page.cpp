#include "ci/ci_page.h"

#include "keyboard.h"
#include "model/text.h"

#include <QInputDialog>
#include <QRegularExpression>

namespace shakedown {
namespace {

struct Surveyed {
    RunRequest request;
    CiSurvey survey;
};

} // namespace

CiPage::CiPage(Project project, const std::vector<Revision>& revisions)
    : m_project(std::move(project)), m_evidence(new EvidenceBox(m_project.source().location)),
      m_content(new EmptyView(newSplitter("ci", m_jobs, m_planOrNot, 34))) {
    m_notice->setObjectName("ciNotice");
    m_picker->setObjectName("ciBranch");
    m_picker->setAccessibleName(tr("Branch"));
    m_picker->setRevisions(revisions);
    m_picker->follow(m_project);
    QFrame* band = newFrame("band");
    band->setLayout(column({m_evidence, m_notice}, {16, 8, 16, 8}, 5));
    QLabel* warning = newParagraph(tr("This is no sandbox. Steps run with your rights, in a "
                                      "workspace with its own home folder "
                                      "and Python environment. Read the plan first."),
                                   "", Tone::Muted);
    warning->setObjectName("noSandbox");
    QFrame* foot = newFrame("band");
    foot->setLayout(column({warning}, {16, 6, 16, 6}));
    QVBoxLayout* content = column({actionBar(), band, m_content, foot}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    connectParts();
    offerRun(false);
}

QWidget* CiPage::actionBar() {
    m_tries->setObjectName("tries");
    m_tries->setAccessibleName(tr("Tries"));
    m_tries->setToolTip(
        tr("How often a test that failed in CI runs before it counts as not reproduced"));
    for (const int tries : {1, 3, usualTries, 10, 30, 100}) {
        m_tries->addItem(counted(tries, "1 try", "%1 tries"), tries);
    }
    m_tries->setCurrentIndex(m_tries->findData(usualTries));
    m_merge->setObjectName("ciMerge");
    QFrame* bar = newFrame("bar");
    bar->setLayout(row({newLabel(tr("Reproduce CI"), "title"), m_picker, m_merge, Stretch(),
                        m_tries, m_save, m_run},
                       {16, 10, 16, 10}, 12));
    return bar;
}

void CiPage::connectParts() {
    connect(m_evidence, &EvidenceBox::importStarted, this, [this] {
        m_surveying.cancel();
        m_reviewing.cancel();
        m_notice->hide();
        m_content->showEmpty({}, {});
        offerRun(false);
    });
    connect(m_evidence, &EvidenceBox::changed, this, &CiPage::takeEvidence);
    connect(m_evidence, &EvidenceBox::runChosen, this, &CiPage::runChosen);
    connect(m_picker, &RevisionPicker::chosen, this, [this] {
        m_mergeInto.clear();
        survey(false);
    });
    connect(m_content, &EmptyView::actionChosen, m_picker, &QPushButton::click);
    connect(m_jobs, &JobList::chosen, this, &CiPage::chooseJob);
    connect(m_plan, &PlanView::jobWanted, m_jobs, &JobList::select);
    connect(m_plan, &PlanView::targetWanted, this, [this](const QString& target) {
        RunRequest byRecipe = request();
        byRecipe.ci->job = {};
        byRecipe.target = target;
        emit runWanted(byRecipe, m_revision.value());
    });
    const StepForm* form = &m_plan->stepForm();
    connect(form, &StepForm::chosen, this,
            [this](const StepChoice& choice) { changeStep(choice.name, choice); });
    connect(form, &StepForm::resetWanted, this,
            [this](const QString& name) { changeStep(name, {}); });
    connect(m_save, &QPushButton::clicked, this, &CiPage::askForTargetName);
    connect(m_run, &QPushButton::clicked, this,
            [this] { emit runWanted(withEdits(request()), m_revision.value()); });
}

void CiPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    // The working copy may have changed, and with it the plan that is about to be read.
    const bool busy = m_surveying.isRunning() || m_evidence->isBusy();
    if (!busy && !event->spontaneous() && (m_revision || m_evidence->evidence() == nullptr)) {
        survey(false);
    }
}

RunRequest CiPage::request() const {
    const Run* evidence = m_evidence->evidence();
    return {.project = m_project.source().location,
            .ref = m_picker->ref(),
            .mergeInto = m_mergeInto,
            .ci = CiRequest{.job = {m_job, m_choices.value(m_job)},
                            .evidence = evidence != nullptr ? evidence->id : QString(),
                            .tries = m_tries->currentData().toInt()}};
}

void CiPage::showRequest(const RunRequest& request) {
    m_restoring = request.ci.value().job.id.isEmpty() ? std::nullopt : std::optional(request);
    m_evidence->showStored(request.ci->evidence);
}

RunRequest CiPage::withEdits(RunRequest request) {
    if (JobChoice& job = request.ci.value().job; m_edited.remove(job.id)) {
        job.steps = m_choices.value(job.id);
    }
    return request;
}

void CiPage::takeEvidence() {
    const std::optional<RunRequest> restored = std::exchange(m_restoring, std::nullopt);
    m_job = restored ? restored->ci->job.id : QString();
    m_mergeInto = restored ? restored->mergeInto : QString();
    if (restored) {
        m_choices[m_job] = m_edited.contains(m_job) ? m_choices[m_job] : restored->ci->job.steps;
        m_picker->setRef(restored->ref);
    }
    survey(!restored);
}

void CiPage::survey(bool atEvidence) {
    m_reviewing.cancel();
    m_notice->hide();
    m_revision.reset();
    offerRun(false);
    m_content->showEmpty({}, tr("Reading the CI definition…"));
    m_surveying.start(
        [wanted = request(), atEvidence](const std::stop_token& stop,
                                         const ProgressSink& progress) {
            const RunRequest located =
                atEvidence ? atCommitOfEvidence(wanted, stop, progress) : wanted;
            return Surveyed{located, surveyCi(located, WithSteps::No, stop, progress)};
        },
        [this](const Surveyed& found) {
            m_picker->setRef(found.request.ref);
            m_mergeInto = found.request.mergeInto;
            showSurvey(found.survey);
        },
        [this](const Diagnosis& why) {
            m_notice->sayIn(Tone::Bad, why);
            m_content->showEmpty({}, {}, tr("Choose a revision…"));
        },
        [this](const Progress& now) { m_content->showEmpty({}, progressText(now)); });
}

void CiPage::showSurvey(const CiSurvey& found) {
    m_revision = found.revision;
    const std::optional<Merge>& merge = found.revision.merge;
    showText(m_merge,
             merge ? tr("merged into %1").arg(merge->into) : clipped(found.revision.subject, 40));
    if (!found.problems.isEmpty()) {
        Diagnosis problems{.summary = tr("Part of the CI definition cannot be read.")};
        std::ranges::transform(found.problems, std::back_inserter(problems.evidence),
                               &Diagnosis::summary);
        m_notice->sayIn(Tone::Warn, problems);
    }
    const bool hasEvidence = m_evidence->evidence() != nullptr;
    if (found.jobs.empty() && !hasEvidence) {
        m_content->showEmpty(tr("No CI job at this revision"),
                             tr("Shakedown reads GitHub Actions, AppVeyor, Azure Pipelines, "
                                "CircleCI, Travis CI and GitLab CI. "
                                "With a log or result file of any other, it runs the tests that "
                                "failed by the project's recipe."),
                             tr("Choose a revision…"));
        return;
    }
    m_content->showContent();
    const QString before = std::exchange(m_job, {});
    m_jobs->setJobs(found.jobs, found.likely, hasEvidence);
    if (std::ranges::count(found.jobs, before, &JobPlan::id) > 0) {
        m_jobs->select(before);
    } else if (hasEvidence && found.likely.size() <= 1) {
        m_jobs->select(found.likely.value(0));
    } else {
        m_planOrNot->showEmpty(
            tr("Choose a job"),
            hasEvidence ? tr("The log does not tell which of the marked jobs it is of.")
                        : tr("Its plan shows what would run here, before anything does."));
    }
}

void CiPage::chooseJob(const QString& id) {
    m_job = id;
    m_reviewing.cancel();
    offerRun(id.isEmpty());
    if (id.isEmpty()) {
        m_planOrNot->showEmpty(tr("By the project's recipe"),
                               tr("Shakedown builds this revision as on the Run page, and runs the "
                                  "tests that failed in CI. "
                                  "If a job of the list made them, choose that: it comes closer."));
    } else {
        m_planOrNot->showEmpty({}, tr("Making the plan…"));
        review();
    }
}

void CiPage::review() {
    m_reviewing.start(
        std::bind_front(reviewPlan, request()),
        [this](const PlanReview& found) {
            m_plan->showReview(found);
            m_planOrNot->showContent();
            offerRun(found.plan.runsHere());
        },
        [this](const Diagnosis& why) {
            m_planOrNot->showEmpty(why.summary, why.remedy);
            offerRun(false);
        });
}

void CiPage::changeStep(const QString& name, const std::optional<StepChoice>& choice) {
    m_edited << m_job;
    QList<StepChoice>& choices = m_choices[m_job];
    choices.removeIf([&name](const StepChoice& one) { return one.name == name; });
    if (choice) {
        choices << *choice;
    }
    review();
}

void CiPage::offerRun(bool possible) {
    const bool reproduces = m_evidence->evidence() != nullptr;
    m_run->setText(reproduces ? tr("Reproduce") : tr("Run the job"));
    m_run->setEnabled(possible);
    m_save->setEnabled(possible && !m_job.isEmpty());
    m_tries->setVisible(reproduces);
    // The button that brought the evidence has gone, and the focus with it.
    if (possible && reproduces && isVisible() && !isAncestorOf(window()->focusWidget())) {
        leadKeyboardTo(m_run);
    }
}

void CiPage::askForTargetName() {
    auto* dialog = new QInputDialog(this);
    dialog->setObjectName("jobTargetName");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Save as a target"));
    dialog->setLabelText(tr("A name of lower-case letters, digits and dashes:"));
    const QString name =
        m_job.section('/', 1).toLower().replace(QRegularExpression("[^a-z0-9]+"), " ");
    dialog->setTextValue(("ci " + name).simplified().left(24).trimmed().replace(' ', '-'));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, job = request().ci->job](const QString& typed) {
                try {
                    saveJobAsTarget(m_project, typed.trimmed(), job);
                    m_notice->sayIn(Tone::Plain,
                                    {.summary = tr("Saved. On the Run page, choose %1 under "
                                                   "Hardware to run this job on any branch.")
                                                    .arg(typed.trimmed())});
                    emit targetsChanged();
                } catch (const Error& error) {
                    m_notice->sayIn(Tone::Bad, error.diagnosis());
                }
            });
    dialog->open();
}

} // namespace shakedown
