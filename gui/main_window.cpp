#include "main_window.h"

#include "preferences.h"
#include "theme.h"

#include <QCloseEvent>
#include <QMessageBox>

namespace shakedown {
namespace {

RunRequest choicesFor(const OpenedProject& opened, const Launch& launch) {
    RunRequest first{.mergeBase = true};
    if (opened.isDemo) {
        first.ref = "refs/heads/wrong-result";
        first.base = "refs/heads/main";
    }
    // Asked for from outside, a run must not inherit the base or filter of an earlier day.
    RunRequest choices =
        launch.run ? first
                   : preferences::lastChoices(opened.project.source().location).value_or(first);
    choices.ref = launch.ref.value_or(choices.ref);
    // What another branch was last merged into says nothing of this one.
    choices.mergeInto = launch.mergeInto.value_or(launch.ref ? QString() : choices.mergeInto);
    if (launch.target) {
        choices.target = *launch.target;
        choices.targets.clear();
    }
    if (launch.base) {
        choices.base = launch.base;
        choices.mergeBase = false; // As in shakedown-cli.
    }
    return choices;
}

} // namespace

MainWindow::MainWindow(Launch launch) : m_launch(std::move(launch)) {
    setWindowTitle(tr("Shakedown"));
    setWindowIcon(QIcon(":/icons/shakedown.png"));
    setCentralWidget(m_stack);
    m_stack->addWidget(m_welcome);
    resize(1280, 720);
    restoreGeometry(preferences::layout("window"));
    connect(m_welcome, &WelcomePage::opened, this, &MainWindow::showProject);
    connect(m_welcome, &WelcomePage::gaveUp, this, [this] { m_launch = {}; });
    connect(m_welcome, &WelcomePage::machineWanted, this, &MainWindow::showMachine);
    const QString location =
        m_launch.project.isEmpty() ? preferences::recentProjects().value(0) : m_launch.project;
    if (!location.isEmpty()) {
        m_welcome->open(location);
    }
}

void MainWindow::showProject(const OpenedProject& opened) {
    const Launch launch = std::exchange(m_launch, {});
    preferences::addRecentProject(opened.project.source().location);
    buildUnstyled([&] {
        m_project = new ProjectView(opened.project, opened.revisions, choicesFor(opened, launch),
                                    m_devices);
        m_stack->addWidget(m_project);
    });
    m_stack->setCurrentWidget(m_project);
    setWindowTitle(tr("%1 – Shakedown").arg(opened.project.source().name));
    connect(m_project, &ProjectView::otherProjectWanted, this, &MainWindow::leaveProjectFor);
    if (launch.run) {
        m_project->runPage().runChosen();
    }
}

void MainWindow::showMachine() {
    QPushButton* back = newButton(tr("← Back"), "backToWelcome");
    auto* page = new MachinePage(m_devices, back);
    m_stack->setCurrentIndex(m_stack->addWidget(page));
    connect(back, &QPushButton::clicked, page, [this, page] {
        m_stack->setCurrentWidget(m_welcome);
        page->deleteLater();
    });
}

void MainWindow::leaveProjectFor(const QString& location) {
    if (!mayEndRun()) {
        return;
    }
    m_stack->setCurrentWidget(m_welcome);
    std::exchange(m_project, nullptr)->deleteLater();
    setWindowTitle(tr("Shakedown"));
    if (!location.isEmpty()) {
        m_welcome->open(location);
    }
}

bool MainWindow::mayEndRun() {
    if (m_project == nullptr || !m_project->isRunning()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Stop the run?"),
                         tr("A run is under way. Its results so far will be kept in History."),
                         QMessageBox::NoButton, this);
    const QPushButton* stop = question.addButton(tr("Stop the run"), QMessageBox::DestructiveRole);
    question.setDefaultButton(question.addButton(tr("Keep running"), QMessageBox::RejectRole));
    question.exec();
    return question.clickedButton() == stop;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayEndRun());
    preferences::setLayout("window", saveGeometry());
}

} // namespace shakedown
