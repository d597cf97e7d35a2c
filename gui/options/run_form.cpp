#include "options/run_form.h"

#include "options/fields.h"
#include "widgets/questions.h"

namespace shakedown {
namespace {

constexpr int secondsInAMinute = 60;

} // namespace

RunForm::RunForm(const RunRequest& request) {
    addChoiceOfTests(request);
    addRepetition(request);
    addLimits(request);
    addInputs(request);
    setLayout(column({formPage({m_rows, Stretch()})}));
}

void RunForm::addChoiceOfTests(const RunRequest& request) {
    m_lastStatus->setObjectName("lastStatus");
    m_lastStatus->addItem(tr("Any"));
    m_lastStatus->addItem(tr("Failed"), nameOf(Status::Failed));
    m_lastStatus->addItem(tr("Passed"), nameOf(Status::Passed));
    m_lastStatus->addItem(tr("Skipped"), nameOf(Status::Skipped));
    m_lastStatus->setCurrentIndex(
        request.lastStatus ? m_lastStatus->findData(nameOf(*request.lastStatus)) : 0);
    m_rows->addRow(tr("Only tests that match"),
                   filled(m_filter, "runFilter", request.filter, tr("All. For example: Conv.*")));
    m_rows->addRow(tr("Only with the label"),
                   filled(m_label, "runLabel", request.label, tr("Any. For example: gpu")));
    m_rows->addRow(tr("Only if the last result was"), m_lastStatus);
}

void RunForm::addRepetition(const RunRequest& request) {
    const Repetition& repetition = request.repetition;
    m_times->setAccessibleName(tr("Times to run each test"));
    m_seed->setAccessibleName(tr("Seed"));
    m_rows->addRow(tr("Times to run each test"),
                   row({filled(m_times, "repeat", countText(repetition.times, 1),
                               tr("Once, or up to %1 until it fails").arg(usualAttempts)),
                        ticked(m_untilFailure, "untilFailure", repetition.untilFailure)}));
    m_rows->addRow(tr("Retries after a failure"),
                   filled(m_retries, "retries", countText(repetition.retries),
                          tr("None. A test that passes on a retry is flaky")));
    m_rows->addRow(tr("Order"),
                   row({ticked(m_shuffle, "shuffle", repetition.shuffle),
                        filled(m_seed, "seed", countText(repetition.seed),
                               tr("A new seed each run. Type one to repeat its order"))}));
    m_rows->addRow(QString(), ticked(m_exact, "exact", request.exact));
    m_seed->setEnabled(repetition.shuffle);
    connect(m_shuffle, &QCheckBox::toggled, m_seed, &QWidget::setEnabled);
}

void RunForm::addLimits(const RunRequest& request) {
    m_rows->addRow(tr("Parallel jobs"), filled(m_jobs, "jobs", countText(request.jobs),
                                               tr("What fits cores and memory")));
    m_rows->addRow(tr("Tests on the GPU at once"),
                   filled(m_gpuJobs, "gpuJobs", countText(request.gpuJobs, 1), tr("One")));
    m_rows->addRow(tr("Seconds for a test with no time limit"),
                   filled(m_timeout, "timeout", countText(qCeil(request.timeout)),
                          tr("The project's default, or 25 minutes")));
    m_rows->addRow(tr("Minutes for the whole run"),
                   filled(m_budget, "budget", countText(qCeil(request.budget / secondsInAMinute)),
                          tr("No limit. For example, your CI's 60")));
}

void RunForm::addInputs(const RunRequest& request) {
    QPushButton* browse = newButton(tr("Choose…"), "chooseRecipe");
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFile(this, tr("Choose a recipe"), std::bind_front(&QLineEdit::setText, m_recipeFile),
                   {}, tr("Recipes (*.json)"));
    });
    m_recipeFile->setAccessibleName(tr("Extra recipe"));
    m_rows->addRow(
        tr("Extra recipe"),
        row({filled(m_recipeFile, "recipeFile", request.recipeFile, tr("None")), browse}));
    m_rows->addRow(QString(), ticked(m_clean, "clean", request.clean));
}

RunRequest RunForm::appliedTo(RunRequest request) const {
    const bool untilFailure = m_untilFailure->isChecked();
    request.filter = m_filter->text().trimmed();
    request.label = m_label->text().trimmed();
    request.lastStatus = fromName<Status>(m_lastStatus->currentData().toString().toStdString());
    request.exact = m_exact->isChecked();
    request.repetition = {.times = countIn(m_times, mostAttempts, untilFailure ? usualAttempts : 1),
                          .untilFailure = untilFailure,
                          .retries = countIn(m_retries, mostAttempts),
                          .shuffle = m_shuffle->isChecked(),
                          .seed = m_shuffle->isChecked() ? countIn(m_seed, largestSeed) : 0};
    request.jobs = countIn(m_jobs, mostJobs);
    request.gpuJobs = countIn(m_gpuJobs, mostJobs, 1);
    request.timeout = countIn(m_timeout, longestTimeout);
    request.budget = countIn(m_budget, longestTimeout / secondsInAMinute) * secondsInAMinute;
    request.recipeFile = m_recipeFile->text().trimmed();
    request.clean = m_clean->isChecked();
    return request;
}

} // namespace shakedown
