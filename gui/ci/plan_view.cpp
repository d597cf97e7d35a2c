#include "ci/plan_view.h"

#include "model/text.h"
#include "setup/install_dialog.h"

namespace shakedown {
namespace {

Cell actionCell(const PlannedStep& step) {
    if (step.action == StepAction::Run) {
        return {tr("▶ run"), step.hazards.isEmpty() ? Tone::Accent : Tone::Bad};
    }
    if (step.action == StepAction::Replace) {
        return {tr("⇄ replace")};
    }
    return step.needsEdit ? Cell{tr("▲ skip"), Tone::Warn} : Cell{tr("– skip"), Tone::Muted};
}

QString factsOfPlan(const JobPlan& plan) {
    QStringList facts{titleOf(plan.provider), plan.file, plan.runner};
    if (!plan.container.isEmpty()) {
        facts << (plan.inContainer ? tr("in %1")
                                   : tr("without its container %1, which needs Podman or Docker"))
                     .arg(plan.container);
    }
    return dotted(facts);
}

} // namespace

PlanView::PlanView()
    : m_steps(new TableView(tr("Steps"), "planSteps",
                            {{tr("Plan"), 92}, {tr("Step"), 220}, {tr("Why, or what it runs")}})) {
    m_title->setObjectName("planTitle");
    m_notUnderstood->setObjectName("notUnderstood");
    m_otherSystem->setObjectName("otherSystem");
    m_packages->setObjectName("ciPackages");
    m_steps->setSortingEnabled(false);
    m_otherSystem->addButton(m_nearestJob);
    m_otherSystem->addButton(m_nearestTarget);
    m_packages->addButton(m_install);
    QSplitter* parts = newSplitter("plan", m_steps, m_form, 55);
    parts->setOrientation(Qt::Vertical);
    QVBoxLayout* content = column(
        {column({column({m_title, m_facts}, {}, 1), m_otherSystem, m_packages, m_notUnderstood},
                {14, 8, 14, 0}, 4),
         parts},
        {}, 6);
    content->setStretchFactor(parts, 1);
    setLayout(content);

    connect(m_steps, &TableView::currentRowChanged, this,
            [this](int position) { m_form->showStep(m_review.plan.steps.value(position)); });
    connect(m_nearestJob, &QPushButton::clicked, this,
            [this] { emit jobWanted(m_review.nearestJob); });
    connect(m_nearestTarget, &QPushButton::clicked, this,
            [this] { emit targetWanted(m_review.nearestTarget); });
    connect(m_install, &QPushButton::clicked, this, [this] {
        std::vector<RequirementCheck> possible = gaps();
        std::erase_if(possible, [](const RequirementCheck& one) { return one.installs.isEmpty(); });
        auto* dialog = new InstallDialog(possible, this);
        connect(dialog, &QDialog::finished, this, &PlanView::checkPackagesAnew);
        dialog->open();
    });
}

std::vector<RequirementCheck> PlanView::gaps() const {
    std::vector<RequirementCheck> missing = m_checks;
    std::erase_if(missing,
                  [](const RequirementCheck& one) { return one.status != Status::Failed; });
    return missing;
}

void PlanView::showReview(const PlanReview& review) {
    const JobPlan before = std::exchange(m_review, review).plan;
    const bool same = before.id == review.plan.id && m_steps->currentRow() >= 0;
    if (before.id != review.plan.id || before.packages != review.plan.packages) {
        checkPackagesAnew();
    }
    const QList<PlannedStep>& steps = review.plan.steps;
    m_title->setText(clipped(review.plan.name, 200));
    m_facts->setText(factsOfPlan(review.plan));
    showNotices();
    QList<Row> rows;
    for (const PlannedStep& step : steps) {
        const bool failed = rows.size() == review.failedStep;
        rows << Row{
            actionCell(step),
            {step.name},
            {dotted({failed ? tr("✕ Failed in CI") : QString(),
                     step.why.isEmpty() ? step.script.trimmed().replace('\n', "; ").left(200)
                                        : step.why}),
             failed ? Tone::Bad : Tone::Muted}};
    }
    m_steps->setRows(rows);
    if (!same) {
        const auto open = std::ranges::find_if(steps, &PlannedStep::needsEdit);
        m_steps->selectRow(open != steps.end() ? static_cast<int>(open - steps.begin())
                                               : std::max(review.failedStep, 0));
    }
    m_form->showStep(steps.value(m_steps->currentRow()));
}

void PlanView::checkPackagesAnew() {
    m_checks.clear();
    m_checking.start([plan = m_review.plan](const std::stop_token& stop,
                                            auto&&) { return packageChecksOf(plan, stop); },
                     [this](const std::vector<RequirementCheck>& checks) {
                         m_checks = checks;
                         showNotices();
                     },
                     std::bind_front(&Notice::say, m_packages));
}

void PlanView::showNotices() {
    const JobPlan& plan = m_review.plan;
    m_otherSystem->say(
        {.summary = plan.runsHere()
                        ? QString()
                        : tr("This job is for %1, so it cannot run here.").arg(plan.otherSystem)});
    m_nearestJob->setVisible(!m_review.nearestJob.isEmpty());
    m_nearestJob->setToolTip(plainTip(m_review.nearestJob));
    m_nearestTarget->setText(
        withoutShortcuts(tr("Run by the recipe on %1").arg(m_review.nearestTarget)));
    const std::vector<RequirementCheck> missing = gaps();
    QStringList names;
    std::ranges::transform(missing, std::back_inserter(names), &RequirementCheck::name);
    m_packages->say({.summary = names.isEmpty() ? QString()
                                                : tr("CI installs what this machine lacks: %1")
                                                      .arg(clipped(names.join(", "), 160))});
    m_install->setVisible(std::ranges::any_of(
        missing, [](const RequirementCheck& one) { return !one.installs.isEmpty(); }));
    const QString unknown = plan.notUnderstood.join("; ");
    showText(m_notUnderstood,
             unknown.isEmpty() ? unknown : tr("▲ Not understood: %1").arg(clipped(unknown, 240)));
    m_notUnderstood->setToolTip(plainTip(plan.notUnderstood.join('\n')));
}

} // namespace shakedown
