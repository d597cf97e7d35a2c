#include "checklists/checklists_page.h"

#include "checklist/templates.h"
#include "checklists/checklist_editor.h"
#include "checklists/nightly_dialog.h"
#include "model/text.h"
#include "preferences.h"
#include "widgets/drops.h"
#include "widgets/questions.h"

#include <QDesktopServices>
#include <QDir>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>

namespace shakedown {

ChecklistsPage::ChecklistsPage(Project project, const std::vector<Revision>& revisions)
    : m_project(std::move(project)), m_gate(m_project, this),
      m_bar(new ChecklistBar(m_project, revisions, m_state)), m_view(new RoundView(m_state)),
      m_content(new EmptyView(m_view)) {
    m_notice->setObjectName("checklistNotice");
    QPushButton* dismiss = newButton(tr("Dismiss"), "dismissNotice", "link");
    connect(dismiss, &QPushButton::clicked, m_notice, &QWidget::hide);
    m_notice->addButton(m_asNewRound);
    m_notice->addButton(dismiss);
    m_content->showEmpty({}, tr("Looking for checklists…"));
    QVBoxLayout* content = column({m_bar, column({m_notice}, {16, 10, 16, 0}), m_content}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    setAcceptDrops(true);
    addActions();
    connectParts();
}

/// Its parts refer to the state, and notes that are being typed are saved through it.
ChecklistsPage::~ChecklistsPage() {
    m_view->hide();
    delete m_content;
    delete m_bar;
}

void ChecklistsPage::addActions() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    for (const qa::Template which :
         {qa::Template::LibraryRelease, qa::Template::DriverQualification,
          qa::Template::PythonPackage}) {
        QAction* action = menu->addAction(titleOf(which) + "…", this, [this, which] {
            const ProjectSource& source = m_project.source();
            const QString folder =
                source.hasWorkingCopy ? source.location : qa::ownChecklistsOf(source.location);
            edit(qa::fromTemplate(which, source.name),
                 folder + "/" + nameOf(which) + ".checklist.json");
        });
        action->setObjectName(nameOf(which));
        action->setToolTip(purposeOf(which));
    }
    menu->addSeparator();
    menu->addAction(tr("Open a file…"), this,
                    [this] {
                        askForFile(this, tr("Open a checklist"),
                                   [this](const QString& file) { survey({.file = file}); });
                    })
        ->setObjectName("openChecklist");
    m_new->setMenu(menu);
    m_bar->addButtons({m_new, m_edit, m_nightly, m_import});
    m_edit->hide();
    m_nightly->hide();
    m_import->setToolTip(
        tr("Merge another machine's cells into this round. Or drop the file here."));
    connect(m_content, &EmptyView::actionChosen, m_new, &QPushButton::click);
    connect(m_edit, &QPushButton::clicked, this, [this] {
        const QString file = m_bar->checklist().file;
        if (!m_checklist) { // The forms cannot hold a file that has a mistake.
            QDesktopServices::openUrl(QUrl::fromLocalFile(file));
            return;
        }
        const QString own = qa::ownChecklistsOf(m_project.source().location);
        edit(m_checklist.value(),
             QDir::isAbsolutePath(file) ? file : own + "/" + QFileInfo(file).fileName());
    });
    connect(m_nightly, &QPushButton::clicked, this, [this] {
        m_gate.ask({}, [this] {
            auto* dialog = new NightlyDialog(m_bar->request(), this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
        });
    });
    connect(m_import, &QPushButton::clicked, this, [this] {
        askForFiles(this, tr("Import bundles"),
                    [this](const QStringList& files) { importBundles(files, Into::ShownRound); });
    });
    connect(m_asNewRound, &QPushButton::clicked, this,
            [this] { importBundles(m_refused, Into::NewRound); });
}

void ChecklistsPage::connectParts() {
    const auto complain = std::bind_front(&ChecklistsPage::say, this, Tone::Bad);
    connect(&m_state, &RoundState::failed, this, complain);
    connect(&m_state, &RoundState::succeeded, this, [this] {
        if (m_saysError && !m_saysProblem) {
            m_notice->hide();
        }
    });
    connect(m_view, &RoundView::failed, this, complain);
    connect(&m_gate, &TrustGate::failed, this, complain);
    connect(&m_state, &RoundState::changed, this, [this] {
        m_new->setEnabled(!m_state.isRunning());
        m_import->setEnabled(!m_state.isRunning());
    });
    connect(&m_state, &RoundState::started, this,
            [this](const QString& round) { survey(m_bar->checklist(), round); });
    connect(m_bar, &ChecklistBar::checklistChosen, this, [this] {
        m_notice->hide();
        m_followsBar = false;
        survey(m_bar->checklist());
    });
    connect(m_bar, &ChecklistBar::choiceChanged, this, [this] {
        m_followsBar = true;
        survey(m_bar->checklist());
    });
    connect(&m_state, &RoundState::replaced, this, [this] {
        if (const qa::Round& round = m_state.round();
            !round.id.isEmpty() && !round.request.file.isEmpty()) {
            m_bar->setChoices(round.request);
        }
    });
    connect(m_bar, &ChecklistBar::cancelWanted, &m_state, &RoundState::cancel);
    connect(m_bar, &ChecklistBar::runWanted, this, [this] {
        m_gate.ask({}, [this] {
            m_notice->hide();
            m_surveying.cancel();
            m_view->focusGrid();
            m_state.start(m_bar->request(), m_bar->cluster());
        });
    });
    connect(m_view, &RoundView::rerunWanted, this, [this](const QList<qa::EntryWork>& work) {
        m_gate.ask({}, [this, work] {
            m_notice->hide();
            m_view->focusGrid();
            m_state.run(work, m_bar->cluster());
        });
    });
    connect(m_view, &RoundView::runChosen, this, &ChecklistsPage::runChosen);
    connect(m_view, &RoundView::exported, this, [this](const QString& path) {
        say(Tone::Plain, {.summary = tr("Exported to %1").arg(path)});
    });
}

void ChecklistsPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (m_bar->checklist().name.isEmpty()) {
        survey({.file = preferences::lastChecklist(m_project.source().location)});
    } else if (!m_state.isRunning()) {
        resurvey();
    }
}

/// The checkout, a driver or the round may have changed while the user was elsewhere.
bool ChecklistsPage::event(QEvent* event) {
    if (event->type() == QEvent::WindowActivate && isVisible() && !m_state.isRunning() &&
        !m_surveying.isRunning() && !m_importing.isRunning()) {
        resurvey();
    }
    return QWidget::event(event);
}

void ChecklistsPage::survey(const qa::KnownChecklist& wanted, const QString& round) {
    m_surveying.start(
        [request = m_bar->request(), wanted](const std::stop_token& stop, auto&&) {
            return surveyChecklists(request, wanted, stop);
        },
        [this, round](const ChecklistSurvey& found) { showSurvey(found, round); },
        [this](const Diagnosis& why) {
            say(Tone::Bad, why);
            m_content->showEmpty({}, {});
        });
}

void ChecklistsPage::showSurvey(const ChecklistSurvey& found, const QString& round) {
    m_bar->setChecklists(found.checklists, found.chosen);
    m_view->setRounds(found.rounds);
    m_checklist = found.source ? std::optional(found.source->checklist) : std::nullopt;
    m_edit->setVisible(m_checklist || QDir::isAbsolutePath(found.chosen.file));
    m_nightly->setVisible(m_checklist.has_value());
    m_bar->setChannels(found.source ? qa::channelsOf(found.source->entries) : QStringList(),
                       found.source && found.source->entries.isEmpty());
    preferences::setLastChecklist(m_project.source().location, found.chosen.file);
    if (!found.problem.summary.isEmpty()) {
        say(Tone::Bad, found.problem);
        m_saysProblem = true;
    } else if (std::exchange(m_saysProblem, false)) {
        m_notice->hide();
    }
    auto shown = std::ranges::find(found.rounds, round, &qa::RoundSummary::id);
    if (shown == found.rounds.end()) {
        shown = std::ranges::find_if(found.rounds, [this](const qa::RoundSummary& one) {
            return !m_followsBar || m_bar->hasChosen(one.request);
        });
    }
    if (shown != found.rounds.end()) {
        m_state.open(shown->id);
    } else {
        m_state.preview(found.source ? qa::unstartedRound(*found.source) : qa::Round());
    }
    if (!found.rounds.isEmpty() || found.source) {
        m_content->showContent();
    } else if (found.checklists.isEmpty()) {
        m_content->showEmpty(tr("No checklist yet"),
                             tr("A checklist says what must be true before a release, on which "
                                "systems, Pythons and GPUs. Shakedown runs what it can, takes your "
                                "manual steps, and keeps the sign-off."),
                             tr("Make one from a template"));
    } else {
        m_content->showEmpty(tr("This checklist cannot be used"),
                             tr("It is read again when you come back to this window."));
    }
    if (std::exchange(m_justSaved, false)) {
        m_bar->focusRun();
    }
}

void ChecklistsPage::edit(const qa::Checklist& checklist, const QString& path) {
    const ProjectSource& source = m_project.source();
    auto* editor = new ChecklistEditor(checklist, path, this,
                                       source.hasWorkingCopy ? source.location : QString());
    editor->setAttribute(Qt::WA_DeleteOnClose);
    connect(editor, &ChecklistEditor::saved, this, [this](const QString& saved) {
        m_notice->hide();
        if (!m_state.isRunning()) {
            m_justSaved = true;
            survey({.file = saved});
        }
    });
    editor->open();
}

void ChecklistsPage::importBundles(const QStringList& files, Into into) {
    if (m_state.isRunning()) {
        say(Tone::Warn, {.summary = tr("Wait until the cells have run, or cancel them.")});
        return;
    }
    say(Tone::Plain, {.summary = tr("Importing…")});
    m_importing.start(
        [files, project = m_project.source().location, into,
         shown = m_state.round().id](const std::stop_token& stop, auto&&) {
            return importInTurn(files, project, into == Into::ShownRound ? shown : QString(),
                                into == Into::NewRound, stop);
        },
        [this](const BundlesOutcome& all) {
            const QString added =
                counted(all.imported.added, "Imported 1 record.", "Imported %1 records.");
            m_refused = all.left;
            all.left.isEmpty()
                ? say(Tone::Plain,
                      {.summary =
                           all.imported.added > 0 ? added : tr("Nothing in that bundle was new.")})
                : say(Tone::Bad, all.refusal);
            if (all.imported.round.isEmpty() || all.imported.round == m_state.round().id) {
                m_state.refresh();
            } else {
                survey({.name = all.checklist}, all.imported.round);
            }
            if (!all.imported.run.isEmpty()) {
                emit runImported(all.imported.run);
            }
        },
        std::bind_front(&ChecklistsPage::say, this, Tone::Bad));
}

void ChecklistsPage::say(Tone tone, const Diagnosis& message) {
    const bool ofOtherRelease = message.code == "other-release";
    m_saysProblem = message.code == "round-outdated";
    m_saysError = tone == Tone::Bad;
    m_asNewRound->setVisible(ofOtherRelease);
    m_notice->sayIn(tone, {message.code, message.summary, message.evidence,
                           ofOtherRelease ? QString() : message.remedy});
}

void ChecklistsPage::dragEnterEvent(QDragEnterEvent* event) {
    acceptFiles(*event);
}

void ChecklistsPage::dropEvent(QDropEvent* event) {
    const QStringList files = localFilesIn(*event->mimeData());
    if (!acceptFiles(*event)) {
        return;
    }
    if (!m_state.isRunning() && files.first().endsWith(".json", Qt::CaseInsensitive)) {
        m_notice->hide();
        survey({.file = files.first()});
    } else {
        importBundles(files, Into::ShownRound);
    }
}

} // namespace shakedown
