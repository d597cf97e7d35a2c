#include "run/run_page.h"

#include "causes/bisect_dialog.h"
#include "jobs/fixes.h"
#include "jobs/revisions.h"
#include "jobs/watch.h"
#include "keyboard.h"
#include "model/target_grid.h"
#include "options/options_dialog.h"
#include "options/target_dialog.h"
#include "run/repeat_requests.h"

#include <utility>

namespace shakedown {

RunPage::RunPage(Project project, const std::vector<Revision>& revisions, const RunRequest& choices,
                 const DeviceList& devices)
    : m_project(std::move(project)), m_devices(devices),
      m_bar(new RunBar(m_project, revisions, devices)) {
    QPushButton* dismiss = newButton(tr("Hide"), "hideNotice", "link");
    m_notice->addButton(dismiss);
    QVBoxLayout* content = column({m_bar, m_notice, m_content}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    m_bar->setRequest(choices);
    m_content->showEmpty(
        tr("Ready to run %1").arg(m_project.source().name),
        tr("Choose a branch and hardware above. Shakedown builds in a workspace of its own and "
           "never changes your checkout.\nChoose one to compare with too, to see which failures "
           "are new and "
           "which benchmarks changed."),
        tr("Run now"));

    serve(*m_view);
    connectGate();
    connect(dismiss, &QPushButton::clicked, m_notice, &QWidget::hide);
    connect(m_content, &EmptyView::actionChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::runChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::cancelChosen, this, [this] {
        m_waiting.clear();
        m_gate.cancel();
        m_live.cancel();
    });
    connect(m_bar, &RunBar::optionsChosen, this, [this] { openOptions(OptionsPage::Any); });
    const TargetPicker* picker = &m_bar->targetPicker();
    connect(picker, &TargetPicker::editWanted, this, [this] { openTarget(targetInView(), false); });
    connect(picker, &TargetPicker::newWanted, this, [this] { openTarget(targetInView(), true); });
    connect(picker, &TargetPicker::smokeTestWanted, this, [this] {
        attempt([this] {
            emit checksWanted(
                deviceOf(overlaid(m_bar->sharedSettings(), m_project.settings()), targetInView()));
        });
    });
    connect(&m_view->state(), &RunState::finished, this, &RunPage::afterRun);
    connect(m_bar, &RunBar::watchChosen, this, [this](bool on) {
        m_watching.cancel();
        if (on && !isRunning()) {
            runChosen();
        }
    });
}

void RunPage::serve(const RunView& view) {
    connect(&view, &RunView::runWanted, this, [this, &view](const RunRequest& request) {
        if (request.ci && !mayNamePullRequest(request)) {
            startOn(request, view.run().head.value_or(Revision()));
            return;
        }
        start(withLimitsOf(m_bar->request(), request));
    });
    serveCauses(view);
    connect(&view, &RunView::setupWanted, this, &RunPage::setupWanted);
    connect(&view, &RunView::moreMeasuresWanted, this, &RunPage::measureMore);
    connect(&view, &RunView::exclusionWanted, this, &RunPage::keepExclusion);
    connect(&view, &RunView::settingsWanted, this, &RunPage::keepSettings);
    connect(&view, &RunView::optionsWanted, this, &RunPage::openOptions);
    connect(&view, &RunView::targetWanted, this,
            [this](const QString& name) { openTarget(name, false); });
    connect(&view, &RunView::baseWanted, this, [this] {
        emit attentionWanted();
        m_bar->openBasePicker();
    });
}

void RunPage::serveCauses(const RunView& view) {
    const CauseActions* actions = &view.causeActions();
    connect(&view, &RunView::fixWanted, this, [this](const Fix& fix, const RunRequest& request) {
        if (!isBusy()) {
            attempt([&] { start(applyFix(m_project, m_bar->sharedSettings(), request, fix)); });
            m_bar->refreshTargets();
        }
    });
    connect(actions, &CauseActions::triageWanted, this, [this, &view](const QList<TestId>& tests) {
        goOnWith(view.run(), [this, run = view.run(), tests] {
            showRunning();
            m_live.triage(run, tests);
        });
    });
    connect(actions, &CauseActions::resumeWanted, this, [this, &view] {
        goOnWith(view.run(), [this, run = view.run()] {
            showRunning();
            m_live.resumeBisect(run);
        });
    });
    connect(actions, &CauseActions::bisectWanted, this, [this, &view](const BisectGoal& goal) {
        showForm([&] {
            auto* dialog = new BisectDialog(m_project, view.run(), goal, this);
            connect(dialog, &QDialog::accepted, this, [this, dialog, run = view.run()] {
                goOnWith(run, [this, request = dialog->request()] { start(request); });
            });
            return dialog;
        });
    });
}

void RunPage::runChosen() {
    RunRequest request = m_bar->request();
    start(request);
    request.clean = false; // That was for one run.
    m_bar->setRequest(request);
}

bool RunPage::isBusy() {
    emit attentionWanted();
    if (isRunning()) {
        m_notice->sayIn(Tone::Warn,
                        {.summary = tr("A run is under way. Wait for it, or cancel it first.")});
    }
    return isRunning();
}

void RunPage::showRunning() {
    m_watching.cancel();
    m_notice->hide();
    m_content->showContent();
    leadKeyboardTo(m_view);
    m_bar->showRunning(true);
    m_bar->refreshRevisions();
    emit runningChanged(true);
}

void RunPage::start(const RunRequest& request) {
    if (isBusy()) {
        return;
    }
    if (mayNamePullRequest(request)) {
        // Fetching takes a while and can fail, and the last run's verdict must not stand for it.
        m_admitting = true;
        showRunning();
        m_view->state().replace({.request = request});
    }
    m_gate.admit(request, [this](const RunRequest& admitted) {
        m_admitting = false;
        showRunning();
        m_waiting = requestsByTarget(admitted);
        startNext();
    });
}

void RunPage::startOn(const RunRequest& request, const Revision& revision) {
    if (!isBusy()) {
        m_gate.ask({revision}, [this, request] { start(request); });
    }
}

void RunPage::goOnWith(const Run& run, const std::function<void()>& work) {
    if (!isBusy()) {
        // The command line may have made this run, and it does not ask.
        m_gate.ask({run.head.value_or(Revision()), run.base.value_or(Revision())}, work);
    }
}

void RunPage::measureMore(const Run& run, const QStringList& benchmarks) {
    goOnWith(run, [this, run, benchmarks] {
        showRunning();
        m_live.measureMore(run, benchmarks, m_bar->request().measureBudget);
    });
}

void RunPage::connectGate() {
    connect(&m_gate, &TrustGate::declined, this, [this] {
        m_bar->setWatching(false);
        if (std::exchange(m_admitting, false)) {
            m_view->state().apply({RunFinished{Verdict::Cancelled}});
        }
    });
    connect(&m_gate, &TrustGate::failed, this, [this](const Diagnosis& why) {
        m_bar->setWatching(false);
        if (std::exchange(m_admitting, false)) {
            m_view->state().apply({RunFinished{.verdict = Verdict::Error, .error = why}});
        } else {
            m_notice->sayIn(Tone::Bad, why);
        }
    });
}

void RunPage::startNext() {
    if (!m_waiting.empty()) {
        const RunRequest next = m_waiting.front();
        m_waiting.erase(m_waiting.begin());
        m_live.start(next);
        return;
    }
    m_bar->showRunning(false);
    emit runningChanged(false);
    m_bar->refreshRevisions();
    waitForSave();
}

void RunPage::afterRun() {
    if (m_waiting.empty()) {
        startNext();
    } else {
        // Not while the run that ended is still being announced.
        QMetaObject::invokeMethod(this, &RunPage::startNext, Qt::QueuedConnection);
    }
}

QString RunPage::targetInView() const {
    const RunRequest chosen = m_bar->request();
    const QString& shown = m_view->state().run().request.target;
    return chosen.targets.contains(shown) ? shown : chosen.target;
}

void RunPage::showForm(const std::function<QDialog*()>& create) {
    attempt([&] {
        if (m_form.isNull()) {
            m_form = create();
            connect(m_form, &QDialog::finished, this, [this] {
                m_form.clear();
                window()->activateWindow();
            });
        }
        m_form->show();
        m_form->activateWindow();
    });
}

void RunPage::openOptions(OptionsPage page) {
    showForm([this] {
        auto* dialog = new OptionsDialog(m_project, m_bar->request(), this);
        connect(dialog, &QDialog::accepted, this,
                [this, dialog] { m_bar->setRequest(dialog->appliedTo(m_bar->request())); });
        return dialog;
    });
    if (auto* form = qobject_cast<OptionsDialog*>(m_form)) {
        form->showPage(page);
    }
}

void RunPage::openTarget(const QString& name, bool asNew) {
    showForm([&] {
        RunRequest request = m_bar->request();
        request.target = name;
        auto* dialog = new TargetDialog(
            {m_project, request, m_bar->sharedSettings(), m_devices.machine().targets, asNew},
            this);
        connect(dialog, &TargetDialog::checkWanted, dialog,
                [this, form = QPointer(dialog), ref = request.ref] {
                    if (m_admitting && isBusy()) {
                        return;
                    }
                    // Configuring runs the code of the revision that the form was opened for.
                    m_gate.admit({.ref = ref}, [form](const RunRequest& /*admitted*/) {
                        if (!form.isNull()) {
                            form->checkByConfiguring();
                        }
                    });
                });
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            RunRequest chosen = m_bar->request();
            chosen.target = dialog->savedName();
            m_bar->setRequest(chosen);
        });
        return dialog;
    });
}

void RunPage::keepSettings(const Recipe& addition, const RunRequest& request) {
    if (isBusy()) {
        return;
    }
    attempt([&] {
        m_project.saveSettings(overlaid(m_project.settings(), addition));
        start(request);
    });
}

void RunPage::keepExclusion(const QString& name, const QString& target) {
    attempt([&] {
        Recipe settings = m_project.settings();
        TargetSettings& own = ownSettingsFor(settings, m_bar->sharedSettings(), target);
        (own.exclusions << name).removeDuplicates();
        m_project.saveSettings(settings);
        if (auto* form = qobject_cast<OptionsDialog*>(m_form)) {
            form->addExclusion(name, target);
        }
        emit attentionWanted();
        m_notice->sayIn(
            Tone::Plain,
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
            m_notice->sayIn(Tone::Bad, failure);
        });
}

void RunPage::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        emit attentionWanted();
        m_notice->sayIn(Tone::Bad, error.diagnosis());
    }
}

} // namespace shakedown
