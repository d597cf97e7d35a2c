#include "run/run_page.h"

#include "jobs/watch.h"
#include "options/options_dialog.h"
#include "reports/text_report.h"

#include <QMessageBox>

namespace shakedown {

RunPage::RunPage(Project project, const std::vector<Revision>& revisions, const RunRequest& choices)
    : m_project(std::move(project)), m_bar(new RunBar(m_project, revisions)) {
    QPushButton* dismiss = newButton(tr("Hide"), "hideNotice", "link");
    m_notice->addButton(dismiss);
    QVBoxLayout* content = column({m_bar, m_notice, m_content}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    m_bar->setRequest(choices);
    m_content->showEmpty(
        tr("Ready to run %1").arg(m_project.source().name),
        tr("Choose a branch and hardware above. Shakedown builds in a workspace of its own and "
           "never changes your checkout.\nChoose a base too, to see which failures are new and "
           "which benchmarks changed."),
        tr("Run now"));

    serve(*m_view);
    connect(dismiss, &QPushButton::clicked, m_notice, &QWidget::hide);
    connect(m_content, &EmptyView::actionChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::runChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::cancelChosen, this, [this] { m_live.cancel(); });
    connect(m_bar, &RunBar::optionsChosen, this, &RunPage::openOptions);
    connect(m_bar, &RunBar::smokeTestWanted, this, &RunPage::smokeTestNow);
    connect(&m_view->state(), &RunState::finished, this, [this] {
        m_bar->showRunning(false);
        m_bar->refreshRevisions();
        waitForSave();
    });
    connect(m_bar, &RunBar::watchChosen, this, [this](bool on) {
        m_watching.cancel();
        if (on && !isRunning()) {
            runChosen();
        }
    });
}

void RunPage::serve(const RunView& view) {
    connect(&view, &RunView::runWanted, this, [this](RunRequest request) {
        // A longer time limit, say, is set in order to rerun with it.
        const RunRequest options = m_bar->request();
        request.jobs = options.jobs;
        request.timeout = options.timeout;
        request.recipeFile = options.recipeFile;
        request.gpuJobs = options.gpuJobs;
        request.budget = options.budget;
        // A failure that depends on the order needs the same one again.
        const int seed = request.repetition.seed;
        request.repetition = options.repetition;
        request.repetition.seed = options.repetition.shuffle && options.repetition.seed == 0
                                      ? seed
                                      : options.repetition.seed;
        start(request);
    });
    connect(&view, &RunView::exclusionWanted, this, &RunPage::keepExclusion);
    connect(&view, &RunView::definesWanted, this, &RunPage::keepDefines);
    connect(&view, &RunView::optionsWanted, this, &RunPage::openOptions);
    connect(&view, &RunView::baseWanted, this, [this] {
        emit attentionWanted();
        m_bar->openBasePicker();
    });
}

void RunPage::runChosen() {
    RunRequest request = m_bar->request();
    start(request);
    request.clean = false; // That was for one run.
    m_bar->setRequest(request);
}

void RunPage::start(const RunRequest& request) {
    emit attentionWanted();
    if (isRunning()) {
        tell(Tone::Warn, {.summary = tr("A run is under way. Wait for it, or cancel it first.")});
    } else if (!m_project.isTrusted()) {
        askForTrust(request);
    } else {
        m_watching.cancel();
        m_notice->hide();
        m_content->showContent();
        m_bar->showRunning(true);
        m_live.start(request);
    }
}

void RunPage::askForTrust(const RunRequest& request) {
    auto* question = new QMessageBox(QMessageBox::Warning, tr("Trust this repository?"), {},
                                     QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("Building and testing runs this repository's code with your rights:\n\n"
                         "%1\n\nShakedown asks once for each repository.")
                          .arg(m_project.source().location));
    QPushButton* agree = question->addButton(tr("Trust and run"), QMessageBox::AcceptRole);
    agree->setObjectName("trust");
    connect(agree, &QPushButton::clicked, this, [this, request] {
        attempt([&] {
            m_project.trust();
            start(request);
        });
    });
    connect(question, &QDialog::finished, this, [this, question, agree] {
        m_bar->setWatching(m_bar->isWatching() && question->clickedButton() == agree);
    });
    question->open();
}

void RunPage::openOptions() {
    attempt([this] {
        if (m_options.isNull()) {
            auto* dialog = new OptionsDialog(m_project, m_bar->request(), this);
            connect(dialog, &QDialog::accepted, this,
                    [this, dialog] { m_bar->setRequest(dialog->appliedTo(m_bar->request())); });
            connect(dialog, &QDialog::finished, this, [this] { window()->activateWindow(); });
            m_options = dialog;
        }
        m_options->show();
        m_options->activateWindow();
    });
}

void RunPage::keepDefines(const Variables& defines, const RunRequest& request) {
    attempt([&] {
        Recipe settings = m_project.settings();
        settings.everyTarget.defines.insert(defines);
        m_project.saveSettings(settings);
        start(request);
    });
}

void RunPage::keepExclusion(const QString& name, const QString& target) {
    attempt([&] {
        Recipe settings = m_project.settings();
        (settings.targets[target].exclusions << name).removeDuplicates();
        m_project.saveSettings(settings);
        if (auto* form = qobject_cast<OptionsDialog*>(m_options)) {
            form->addExclusion(name, target);
        }
        emit attentionWanted();
        tell(Tone::Plain,
             {.summary = tr("From the next run on, %1 is left out on %2.").arg(name, target),
              .remedy = tr("To undo that, remove it under Options, Exclusions.")});
    });
}

void RunPage::waitForSave() {
    if (!m_bar->isWatching()) {
        return;
    }
    const Run& last = m_view->state().run();
    m_watching.start(
        [request = m_bar->request(),
         tested = last.request.ref.isEmpty() ? last.head
                                             : std::nullopt](const std::stop_token& stop, auto&&) {
            waitForChange(request, tested, stop);
            return request;
        },
        [this](const RunRequest& /*watched*/) { runChosen(); },
        [this](const Diagnosis& failure) {
            m_bar->setWatching(false);
            tell(Tone::Bad, failure);
        });
}

void RunPage::smokeTestNow() {
    tell(Tone::Plain, {.summary = tr("Running the device's checks…")});
    m_smoking.start(
        [id = m_bar->request().target](const std::stop_token& stop, auto&&) {
            const Target target = findTarget(id, stop);
            return std::pair(target, smokeTest(target, stop));
        },
        [this](const std::pair<Target, std::vector<SmokeCheck>>& result) {
            const bool passed = result.second.back().status == Status::Passed;
            Diagnosis report{.summary = (passed ? tr("✓ %1 works.") : tr("✕ %1 fails its checks."))
                                            .arg(titleOf(result.first))};
            for (const SmokeCheck& check : result.second) {
                report.evidence << checkText(check).trimmed();
            }
            tell(passed ? Tone::Good : Tone::Bad, report);
        },
        [this](const Diagnosis& failure) { tell(Tone::Bad, failure); });
}

void RunPage::tell(Tone tone, const Diagnosis& diagnosis) {
    setTone(m_notice, tone);
    m_notice->say(diagnosis);
}

void RunPage::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        emit attentionWanted();
        tell(Tone::Bad, error.diagnosis());
    }
}

} // namespace shakedown
