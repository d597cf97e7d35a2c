// The sections of the Set up page, and what their buttons change in the settings.
#include "model/text.h"
#include "setup/choice_form.h"
#include "setup/python_form.h"
#include "setup/setup_page.h"
#include "widgets/questions.h"

#include <QDir>

namespace shakedown {
namespace {

Diagnosis verdictOn(const SetupReport& report) {
    const auto blocking = std::ranges::count_if(report.requirements, &RequirementCheck::blocks);
    if (blocking > 0) {
        return {.summary =
                    "✗ " + counted(report.gaps(), "1 thing is missing", "%1 things are missing"),
                .remedy = tr("A run cannot start yet. Each has its fix beside it.")};
    }
    if (report.gaps() > 0) {
        return {.summary = "▲ " + counted(report.gaps(), "1 thing may be missing",
                                          "%1 things may be missing"),
                .remedy = tr("A run can start, but its build may fail.")};
    }
    return {.summary = "✓ " + tr("Nothing is missing")};
}

} // namespace

void SetupPage::showChecked() {
    const SetupReport& report = m_checked.report;
    clearLayout(m_cards);
    m_content->showContent();
    if (!m_checked.failed) {
        const bool blocked = std::ranges::any_of(report.requirements, &RequirementCheck::blocks);
        auto* verdict =
            new Notice(blocked ? Tone::Bad : (report.gaps() > 0 ? Tone::Warn : Tone::Good));
        verdict->setObjectName("setupVerdict");
        m_cards->addWidget(verdict);
        verdict->say(verdictOn(report));
    }
    addRequirements();
    QPushButton* add = newButton(tr("Add a dependency…"), "addDependency", "link");
    connect(add, &QPushButton::clicked, this, [this] { openChoice({}, {}); });
    addHeading(tr("Dependencies"), add);
    std::vector<DependencyState> states = report.dependencies;
    for (const QString& name : m_checked.own.dependencies.keys()) {
        if (std::ranges::count(states, name, &DependencyState::name) == 0) {
            states.push_back({name}); // It is for another target, but can be edited and removed.
        }
    }
    for (const DependencyState& state : states) {
        addDependency(state);
    }
    if (states.empty()) {
        m_cards->addWidget(formHint(tr("None. Add a library that the project needs, as a prebuilt "
                                       "archive, a folder or a source build.")));
    }
    addPython();
    const auto gaps = std::ssize(installableGaps());
    m_go->setText(gaps > 0 ? tr("Install %1 and run…").arg(gaps) : tr("▶ Run"));
    m_go->setEnabled(!m_checked.failed);
}

void SetupPage::addHeading(const QString& title, QPushButton* button) {
    m_cards->addWidget(holding(row({newLabel(title, "strong"), Stretch(), button}, {2, 8, 0, 0})));
}

void SetupPage::addRequirements() {
    QPushButton* edit = newButton(tr("Add or edit…"), "editRequirements", "link");
    connect(edit, &QPushButton::clicked, this,
            [this] { openForm([this] { return new RequirementForm(m_project, this); }); });
    addHeading(tr("Tools and SDKs"), edit);
    if (m_checked.report.requirements.empty()) {
        m_cards->addWidget(formHint(tr("The project names none.")));
        return;
    }
    Recipe own = m_checked.own;
    auto* card = new RequirementsCard(m_checked.report.requirements, ofTarget(own).tools.keys());
    m_cards->addWidget(card);
    connect(card, &RequirementsCard::installWanted, this,
            [this](const RequirementCheck& gap) { install({gap}, false); });
    connect(card, &RequirementsCard::folderChosen, this,
            [this](const QString& key, const QString& folder) {
                change([&](Recipe& settings) {
                    Variables& tools = ofTarget(settings).tools;
                    tools.insert(key, folder);
                    tools.removeIf([](Variables::iterator it) { return it->isEmpty(); });
                });
            });
    connect(card, &RequirementsCard::pythonPackageWanted, this, [this](const QString& package) {
        change([&](Recipe& settings) {
            PythonSetup& python = settings.python.emplace(m_checked.report.pythonSetup);
            python.kind = python.kind == PythonKind::None ? PythonKind::Detect : python.kind;
            python.packages << package;
        });
    });
}

void SetupPage::addDependency(const DependencyState& state) {
    auto* card = new DependencyCard(state);
    const QString name = state.name;
    m_cards->addWidget(card);
    connect(card, &DependencyCard::chosen, this,
            [this, name](const QString& choice) { choose(name, choice); });
    connect(card, &DependencyCard::editWanted, this,
            [this, name](const DependencyOffer& offer) { openChoice(name, offer); });
    connect(card, &DependencyCard::newChoiceWanted, this, [this, name] { openChoice(name, {}); });
    connect(card, &DependencyCard::resetWanted, this, [this, name] { reset(name); });
    connect(card, &DependencyCard::comparisonWanted, this, [this, name](const QString& other) {
        RunRequest request = m_request;
        request.base.reset();
        request.baseTarget.clear();
        request.baseUses = {{name, other}};
        emit runWanted(request);
    });
}

void SetupPage::choose(const QString& dependency, const QString& choice) {
    change([&](Recipe& own) {
        QString name = choice;
        // A folder becomes a choice with a name, so that it stays at hand beside the others.
        if (QDir::isAbsolutePath(choice)) {
            const Dependency known = overlaid(m_checked.shared, own).dependencies.value(dependency);
            const QList<DependencyChoice> folder{{.kind = ChoiceKind::Folder, .path = choice}};
            name = "folder";
            for (int i = 2; known.choices.value(name, folder) != folder; ++i) {
                name = QString("folder-%1").arg(i);
            }
            Dependency& mine = own.dependencies[dependency];
            mine.choices.insert(name, folder);
            mine.use = known.use.isEmpty() ? known.choices.keys().mid(0, 1) : mine.use;
        }
        ofTarget(own).uses.insert(dependency, name);
    });
}

void SetupPage::openChoice(const QString& dependency, const std::optional<DependencyOffer>& offer) {
    ChoiceEdit edit{dependency,
                    overlaid(m_checked.shared, m_checked.own).dependencies.value(dependency)};
    if (offer) {
        const bool derived =
            !edit.known.choices.contains(offer->name) && offer->name.endsWith("-native");
        edit.choice = derived ? offer->name.section('-', 0, -2) : offer->name;
        const QList<DependencyChoice> variants = edit.known.choices.value(edit.choice);
        const auto same = std::ranges::find(variants, offer->when, &DependencyChoice::when);
        edit.variant = same == variants.end() ? DependencyChoice{offer->kind} : *same;
    }
    openForm([&] {
        auto* form = new ChoiceForm(m_project, edit, this);
        if (!offer && !dependency.isEmpty()) {
            connect(form, &QDialog::accepted, this, [this, form] {
                if (form->appliesEverywhere()) {
                    choose(form->dependencyName(), form->choiceName());
                }
            });
        }
        return form;
    });
}

void SetupPage::reset(const QString& dependency) {
    confirm(this,
            tr("Remove your own choices and settings for %1? Those of the repository stay.")
                .arg(dependency),
            tr("Remove"), [this, dependency] {
                change([&](Recipe& own) {
                    own.dependencies.remove(dependency);
                    for (TargetSettings& target : own.targets) {
                        target.uses.remove(dependency);
                    }
                });
            });
}

void SetupPage::addPython() {
    const SetupReport& report = m_checked.report;
    const PythonSetup setup =
        m_checked.failed ? m_checked.own.python.value_or(PythonSetup()) : report.pythonSetup;
    QPushButton* edit =
        newButton(report.python.isEmpty() ? tr("Add one…") : tr("Edit…"), "editPython", "link");
    connect(edit, &QPushButton::clicked, this,
            [this, setup] { openForm([&] { return new PythonForm(m_project, setup, this); }); });
    addHeading(tr("Python environment"), edit);
    auto* card = new Notice(Tone::Plain);
    card->setObjectName("pythonCard");
    m_cards->addWidget(card);
    const QString wheel =
        setup.wheel ? tr(" The tests run on a wheel, in a clean environment.") : QString();
    if (!report.python.isEmpty()) {
        card->say({.summary = report.python,
                   .remedy = (report.pythonReady ? tr("It is in the cache.")
                                                 : tr("The next run makes it.")) +
                             wheel});
        return;
    }
    card->say(
        {.summary = tr("None"), .remedy = tr("Runs use this machine's Python as it is.") + wheel});
    if (!report.pythonFiles.isEmpty()) {
        QPushButton* make =
            newButton(tr("Make one from %1").arg(report.pythonFiles.first()), "makePython");
        connect(make, &QPushButton::clicked, this, [this, setup] {
            change([&](Recipe& own) { own.python.emplace(setup).kind = PythonKind::Detect; });
        });
        card->addButton(make);
    }
}

} // namespace shakedown
