// Checking, installing and sharing. What the page shows of a report is in setup_sections.cpp.
#include "setup/setup_page.h"

#include "jobs/fixes.h"
#include "jobs/revisions.h"
#include "jobs/setup_job.h"
#include "jobs/target_setup.h"
#include "process/files.h"
#include "setup/install_dialog.h"

#include <QFileDialog>
#include <QMenu>

namespace shakedown {

SetupPage::SetupPage(Project project) : m_project(std::move(project)) {
    QPushButton* again = newButton(tr("Check again"), "checkAgain");
    m_subject->setObjectName("setupSubject");
    QFrame* bar = newFrame("bar");
    bar->setLayout(
        row({newLabel(tr("Set up"), "title"), m_subject, Stretch(), again, shareButton(), m_go},
            {16, 12, 16, 12}, 10));
    QFrame* band = newFrame("band");
    band->setLayout(column({m_cards, Stretch()}, {16, 12, 16, 12}));
    m_content = new EmptyView(scrolling(band, tr("What the project needs")));
    QVBoxLayout* content = column({bar, m_notice, m_content}, {}, 0);
    content->setStretchFactor(m_content, 1);
    setLayout(content);

    connect(again, &QPushButton::clicked, this, [this] { check(); });
    connect(m_content, &EmptyView::actionChosen, this, [this] { check(); });
    connect(&m_gate, &TrustGate::failed, this,
            [this](const Diagnosis& why) { m_notice->sayIn(Tone::Bad, why); });
    connect(m_go, &QPushButton::clicked, this, [this] {
        if (const std::vector<RequirementCheck> gaps = installableGaps(); !gaps.empty()) {
            install(gaps, true);
        } else {
            runUnlessBlocked();
        }
    });
}

void SetupPage::showFor(const RunRequest& request) {
    m_request = withoutPins(request);
    m_request.targets.clear();
    m_request.group.clear();
    m_request.uses.clear(); // The page shows, and changes, the saved choices.
    m_request.baseUses.clear();
    m_checking.cancel();
    m_checked = {};
    m_notice->hide();
    m_go->setEnabled(false);
    m_subject->setText(tr("%1 on %2")
                           .arg(m_request.ref.isEmpty() ? tr("The working copy")
                                                        : m_request.ref.section("refs/heads/", -1),
                                m_request.target));
    m_content->showEmpty(
        tr("What does %1 need?").arg(m_project.source().name),
        tr("Shakedown reads the project's files, and asks the tools that they name "
           "for their versions. Nothing is installed until you have seen the command."),
        tr("Check this machine"));
    if (m_project.isTrusted()) {
        check();
    }
}

void SetupPage::check(const std::function<void()>& then) {
    m_gate.admit(m_request, [this, then](const RunRequest& admitted) {
        m_notice->hide();
        m_go->setEnabled(false);
        m_go->setText(tr("Checking…"));
        const auto finish = [this](const Checked& checked) {
            m_checked = checked;
            showChecked();
        };
        m_checking.start(
            [admitted, project = m_project](const std::stop_token& stop, auto&&) {
                return Checked{diagnoseSetup(admitted, stop), sharedRecipe(project, admitted, stop),
                               project.settings()};
            },
            [finish, then](const Checked& checked) {
                finish(checked);
                if (then) {
                    then();
                }
            },
            [this](const Diagnosis& why) {
                // Its forms stay at hand, as the user's own settings may be the cause.
                attempt([this] { m_checked = {.own = m_project.settings()}; });
                m_checked.failed = true;
                showChecked();
                m_notice->sayIn(Tone::Bad, why);
            });
    });
}

std::vector<RequirementCheck> SetupPage::installableGaps() const {
    std::vector<RequirementCheck> gaps = m_checked.report.requirements;
    std::erase_if(gaps, [](const RequirementCheck& one) {
        return one.status != Status::Failed || one.installs.isEmpty();
    });
    return gaps;
}

void SetupPage::install(const std::vector<RequirementCheck>& gaps, bool thenRun) {
    auto* dialog = new InstallDialog(gaps, this);
    connect(dialog, &QDialog::finished, this, [this, thenRun](int result) {
        window()->activateWindow();
        check([this, runs = thenRun && result == QDialog::Accepted] {
            if (runs) {
                runUnlessBlocked();
            }
        });
    });
    dialog->open();
}

void SetupPage::runUnlessBlocked() {
    const std::vector<RequirementCheck>& checks = m_checked.report.requirements;
    if (const auto gap = std::ranges::find_if(checks, &RequirementCheck::blocks);
        gap != checks.end()) {
        m_notice->sayIn(Tone::Warn, {.summary = tr("A run still lacks %1.").arg(gap->name),
                                     .remedy = gap->instructions});
    } else {
        emit runWanted(m_request);
    }
}

QPushButton* SetupPage::shareButton() {
    QPushButton* button = newButton(tr("Share ▾"), "share");
    button->setToolTip(tr("Your settings for this project, as a file for your team"));
    auto* menu = new QMenu(button);
    const auto ask = [this](const QString& title, QFileDialog::AcceptMode mode,
                            const std::function<void(const QString&)>& then) {
        auto* dialog = new QFileDialog(
            this, title, QDir::home().filePath(m_project.source().name + ".shakedown.json"),
            tr("Recipes (*.json)"));
        dialog->setAcceptMode(mode);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QFileDialog::fileSelected, this,
                [this, then](const QString& path) { attempt(std::bind_front(then, path)); });
        dialog->open();
    };
    const auto save = [this](const QString& path) {
        writeFile(path, sharedSettingsText(m_project));
        m_notice->sayIn(Tone::Plain,
                        {.summary = tr("Exported to %1.").arg(QDir::toNativeSeparators(path)),
                         .remedy = tr("It holds your variables and URLs as you typed them. Look "
                                      "for secrets before you pass it on.")});
    };
    const auto load = [this](const QString& path) {
        importSettings(m_project, path);
        check();
    };
    menu->addAction(tr("Export my settings…"), this,
                    [=] { ask(tr("Export settings"), QFileDialog::AcceptSave, save); })
        ->setObjectName("exportSettings");
    menu->addAction(tr("Import settings…"), this,
                    [=] {
                        ask(tr("Import settings. Their commands will run with your rights"),
                            QFileDialog::AcceptOpen, load);
                    })
        ->setObjectName("importSettings");
    button->setMenu(menu);
    return button;
}

void SetupPage::openForm(const std::function<QDialog*()>& create) {
    attempt([&] {
        QDialog* form = create();
        connect(form, &QDialog::finished, this, [this] { window()->activateWindow(); });
        connect(form, &QDialog::accepted, this, [this] { check(); });
        form->open();
    });
}

void SetupPage::change(const std::function<void(Recipe&)>& edit) {
    attempt([&] {
        Recipe own = m_project.settings();
        edit(own);
        m_project.saveSettings(own);
        check();
    });
}

TargetSettings& SetupPage::ofTarget(Recipe& own) const {
    return ownSettingsFor(own, m_checked.shared, m_request.target.toLower());
}

void SetupPage::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        m_notice->sayIn(Tone::Bad, error.diagnosis());
    }
}

} // namespace shakedown
