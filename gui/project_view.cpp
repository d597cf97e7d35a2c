#include "project_view.h"

#include "causes/explain_page.h"
#include "checklists/checklists_page.h"
#include "disk/disk_page.h"
#include "jobs/checklist/bundles.h"
#include "preferences.h"
#include "widgets/drops.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QMimeData>

namespace shakedown {
namespace {

QPushButton* themeButton() {
    auto* button = new SpanButton("appearance", "page");
    button->setAccessibleName(QObject::tr("Appearance"));
    button->setSpans({{QObject::tr("Appearance")}, {"▾"}});
    auto* menu = new QMenu(button);
    auto* group = new QActionGroup(menu);
    const QMap<Theme, QString> titles{{Theme::System, QObject::tr("System")},
                                      {Theme::Light, QObject::tr("Light")},
                                      {Theme::Dark, QObject::tr("Dark")}};
    for (const Theme theme : titles.keys()) {
        QAction* action = group->addAction(menu->addAction(titles[theme]));
        action->setObjectName(nameOf(theme));
        action->setCheckable(true);
        action->setChecked(theme == preferences::theme());
        QObject::connect(action, &QAction::triggered, button, [theme] {
            preferences::setTheme(theme);
            applyTheme(theme);
        });
    }
    button->setMenu(menu);
    return button;
}

} // namespace

ProjectView::ProjectView(const Project& project, const std::vector<Revision>& revisions,
                         const RunRequest& choices, DeviceList& devices)
    : m_run(new RunPage(project, revisions, choices, devices)),
      m_history(new HistoryPage(project.source().location)), m_ci(new CiPage(project, revisions)),
      m_checklists(new ChecklistsPage(project, revisions)), m_machine(new MachinePage(devices)),
      m_setup(new SetupPage(project)) {
    m_pages->addWidget(m_run);
    m_pages->addWidget(m_history);
    m_pages->addWidget(m_ci);
    m_pages->addWidget(m_checklists);
    m_pages->addWidget(m_machine);
    m_pages->addWidget(new ExplainPage(project));
    m_pages->addWidget(m_setup);
    m_pages->addWidget(new DiskPage);
    setLayout(row({sidebar(project.source()), m_pages}, {}, 0));
    showPage(m_run);

    m_run->serve(m_history->view());
    connectCi();
    connect(&m_pageButtons, &QButtonGroup::idClicked, this, [this](int page) {
        showPage(m_pages->widget(page));
        if (m_pages->currentWidget() == m_history) {
            m_history->showList();
        } else if (m_pages->currentWidget() == m_setup) {
            m_setup->showFor(m_run->chosenRequest());
        }
    });
    connect(m_run, &RunPage::setupWanted, this, [this](const RunRequest& request) {
        showPage(m_setup);
        m_setup->showFor(request);
    });
    connect(m_setup, &SetupPage::runWanted, m_run, &RunPage::start);
    connect(m_run, &RunPage::attentionWanted, this, [this] { showPage(m_run); });
    connect(m_history, &HistoryPage::firstRunWanted, this, [this] { showPage(m_run); });
    connect(&m_run->view().state(), &RunState::finished, m_history, &HistoryPage::reload);
    connect(&m_run->view(), &RunView::savedRunChosen, this, &ProjectView::showRun);
    connect(m_run, &RunPage::runningChanged, m_machine, &MachinePage::setRunUnderWay);
    connect(m_run, &RunPage::checksWanted, this, [this](const QString& device) {
        showPage(m_machine);
        m_machine->check({device});
    });
    connect(m_machine, &MachinePage::runChosen, this, &ProjectView::showRun);
    connect(m_history, &HistoryPage::runChosen, this, &ProjectView::showRun);
    connect(m_history, &HistoryPage::bundlesChosen, this, &ProjectView::importBundles);
    connectChecklists();
}

void ProjectView::connectChecklists() {
    connect(m_history, &HistoryPage::checklistWanted, this, [this] { showPage(m_checklists); });
    connect(m_checklists, &ChecklistsPage::runImported, this, &ProjectView::showRun);
    connect(m_checklists, &ChecklistsPage::runChosen, this, [this](const QString& id) {
        showRun(id);
        m_history->setOpenedFromChecklist(true);
    });
}

void ProjectView::connectCi() {
    setAcceptDrops(true);
    connect(m_ci, &CiPage::runWanted, m_run, &RunPage::startOn);
    connect(m_ci, &CiPage::runChosen, this, &ProjectView::showRun);
    connect(m_ci, &CiPage::targetsChanged, m_run, &RunPage::refreshTargets);
    for (const RunView* view : {&m_run->view(), &m_history->view()}) {
        connect(view, &RunView::resumeWanted, this, [this, view](const RunRequest& request) {
            m_run->startOn(m_ci->withEdits(request), view->run().head.value_or(Revision()));
        });
        connect(view, &RunView::planWanted, this, [this](const RunRequest& request) {
            m_ci->showRequest(request);
            showPage(m_ci);
        });
    }
}

bool ProjectView::isRunning() const {
    return m_run->isRunning() || m_checklists->state().isRunningHere();
}

/// What no page takes for itself is a bundle, or else evidence of a CI failure.
void ProjectView::dragEnterEvent(QDragEnterEvent* event) {
    acceptAsCopy(*event, event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void ProjectView::dropEvent(QDropEvent* event) {
    if (!acceptAsCopy(*event, true)) {
        return;
    }
    if (const QStringList files = localFilesIn(*event->mimeData());
        std::ranges::any_of(files, qa::isBundle)) {
        importBundles(files);
    } else {
        m_ci->take(*event->mimeData());
        showPage(m_ci);
    }
}

void ProjectView::importBundles(const QStringList& files) {
    showPage(m_checklists);
    m_checklists->importBundles(files, ChecklistsPage::Into::TheirOwnRelease);
}

void ProjectView::showRun(const QString& id) {
    if (m_pages->currentWidget() != m_history) {
        m_history->setOpenedFromChecklist(false);
    }
    if (m_run->isRunning() && m_run->view().state().run().id == id) {
        showPage(m_run);
    } else {
        showPage(m_history);
        m_history->openRun(id);
    }
}

QWidget* ProjectView::sidebar(const ProjectSource& source) {
    auto* projects = new SpanButton("project");
    projects->setAccessibleName(tr("Project"));
    projects->setToolTip(plainTip(source.location));
    projects->setSpans({{source.name, Tone::Plain, Span::Style::Bold}, {"▾"}});
    projects->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* menu = new QMenu(projects);
    for (const QString& location : preferences::recentProjects()) {
        if (location != source.location) {
            menu->addAction(withoutShortcuts(location), this,
                            [this, location] { emit otherProjectWanted(location); });
        }
    }
    menu->addSeparator();
    menu->addAction(tr("Open another project…"), this, [this] { emit otherProjectWanted({}); });
    projects->setMenu(menu);

    QPushButton* run = newButton(tr("Run"), "runPage", "page");
    QPushButton* history = newButton(tr("History"), "historyPage", "page");
    QPushButton* ci = newButton(tr("Reproduce CI"), "ciPage", "page");
    QPushButton* checklists = newButton(tr("Checklists"), "checklistsPage", "page");
    QPushButton* machine = newButton(tr("This machine"), "machinePage", "page");
    QPushButton* explain = newButton(tr("Explain a file"), "explainPage", "page");
    QPushButton* setup = newButton(tr("Set up"), "setupPage", "page");
    QPushButton* disk = newButton(tr("Disk use"), "diskPage", "page");
    int page = 0;
    for (QPushButton* button : {run, history, ci, checklists, machine, explain, setup, disk}) {
        button->setCheckable(true);
        m_pageButtons.addButton(button, page);
        button->setShortcut(QKeySequence(QString("Ctrl+%1").arg(++page)));
    }
    QFrame* frame = newFrame("sidebar");
    frame->setFixedWidth(176);
    frame->setLayout(column(
        {projects, column({run, history, ci, checklists, machine, explain, setup, disk}, {}, 2),
         Stretch(), themeButton()},
        {8, 12, 8, 8}, 12));
    return frame;
}

void ProjectView::showPage(QWidget* page) {
    m_pages->setCurrentWidget(page);
    m_pageButtons.button(m_pages->currentIndex())->setChecked(true);
    for (QAbstractButton* button : m_pageButtons.buttons()) { // The arrows reach the others.
        button->setFocusPolicy(button->isChecked() ? Qt::TabFocus : Qt::NoFocus);
    }
}

} // namespace shakedown
