#include "run/run_page.h"

#include "jobs/watch.h"
#include "model/target_grid.h"
#include "options/options_dialog.h"
#include "options/target_dialog.h"

#include <QMessageBox>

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
           "never changes your checkout.\nChoose a base too, to see which failures are new and "
           "which benchmarks changed."),
        tr("Run now"));

    serve(*m_view);
    connect(dismiss, &QPushButton::clicked, m_notice, &QWidget::hide);
    connect(m_content, &EmptyView::actionChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::runChosen, this, &RunPage::runChosen);
    connect(m_bar, &RunBar::cancelChosen, this, [this] {
        m_waiting.clear();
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
    connect(&view, &RunView::settingsWanted, this, &RunPage::keepSettings);
    connect(&view, &RunView::optionsWanted, this, &RunPage::openOptions);
    connect(&view, &RunView::targetWanted, this,
            [this](const QString& name) { openTarget(name, false); });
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
        m_notice->sayIn(Tone::Warn,
                        {.summary = tr("A run is under way. Wait for it, or cancel it first.")});
    } else if (!m_project.isTrusted()) {
        askForTrust([this, request] { start(request); });
    } else {
        m_watching.cancel();
        m_notice->hide();
        m_content->showContent();
        m_bar->showRunning(true);
        emit runningChanged(true);
        m_waiting = requestsByTarget(request);
        startNext();
    }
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

void RunPage::askForTrust(const std::function<void()>& then) {
    auto* question = new QMessageBox(QMessageBox::Warning, tr("Trust this repository?"), {},
                                     QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("Building and testing runs this repository's code with your rights:\n\n"
                         "%1\n\nShakedown asks once for each repository.")
                          .arg(m_project.source().location));
    QPushButton* agree = question->addButton(tr("Trust and run"), QMessageBox::AcceptRole);
    agree->setObjectName("trust");
    connect(agree, &QPushButton::clicked, this, [this, then] {
        attempt([&] {
            m_project.trust();
            then();
        });
    });
    connect(question, &QDialog::finished, this, [this, question, agree] {
        m_bar->setWatching(m_bar->isWatching() && question->clickedButton() == agree);
    });
    question->open();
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
        connect(dialog, &TargetDialog::checkWanted, dialog, [this, form = QPointer(dialog)] {
            const auto check = [form] {
                if (!form.isNull()) {
                    form->checkByConfiguring();
                }
            };
            m_project.isTrusted() ? check() : askForTrust(check);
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
    attempt([&] {
        m_project.saveSettings(overlaid(m_project.settings(), addition));
        start(request);
    });
}

void RunPage::keepExclusion(const QString& name, const QString& target) {
    attempt([&] {
        Recipe settings = m_project.settings();
        TargetSettings& own = settings.targets[target];
        (own.exclusions << name).removeDuplicates();
        // A name from the repository's recipe means nothing in this file without its device.
        if (!apiIn(target) && !own.choice.device && !builtInTargets().targets.contains(target)) {
            own.choice.device = deviceOf(m_bar->sharedSettings(), target);
        }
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
