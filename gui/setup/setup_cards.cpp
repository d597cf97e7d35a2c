#include "setup/setup_cards.h"

#include "model/text.h"
#include "reports/setup_report_text.h"
#include "setup/sign_in_dialog.h"
#include "widgets/parts.h"
#include "widgets/questions.h"

#include <QDir>
#include <QGridLayout>
#include <QMenu>

namespace shakedown {

RequirementsCard::RequirementsCard(const std::vector<RequirementCheck>& checks,
                                   QStringList chosenFolders)
    : m_chosenFolders(std::move(chosenFolders)) {
    setProperty("role", "box");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 10, 14, 10);
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(6);
    grid->setColumnStretch(2, 1);
    int place = 0;
    for (const QString& title : {tr("What"), tr("Needed"), tr("Found")}) {
        grid->addWidget(newLabel(title, "caption"), 0, place++);
    }
    std::vector<RequirementCheck> gapsFirst = checks;
    std::ranges::stable_partition(
        gapsFirst, [](const RequirementCheck& one) { return one.status == Status::Failed; });
    for (const RequirementCheck& check : gapsFirst) {
        addRow(*grid, check);
    }
}

void RequirementsCard::addRow(QGridLayout& grid, const RequirementCheck& check) {
    const bool failed = check.status == Status::Failed;
    const Mark mark = failed && !check.blocks ? Mark{"▲", Tone::Warn} : markOf(check.status);
    QLabel* name = newLabel(mark.glyph + " " + clipped(check.name, 40), "strong", mark.tone);
    name->setAccessibleName(check.name + ", " + tr(nameOf(check.status)));
    RequirementCheck plain = check;
    plain.needed.clear();
    QLabel* found = newParagraph(plain.detail());
    found->setObjectName("found " + check.name);
    QVBoxLayout* details = column({found}, {}, 1);
    if (check.status != Status::Passed && !check.instructions.isEmpty()) {
        details->addWidget(newParagraph(
            (failed ? QString() : tr("Optional. ")) + check.instructions, "", Tone::Muted));
    }
    QVBoxLayout* needed =
        column({newLabel(check.needed.isEmpty() ? tr("any") : check.needed)}, {}, 1);
    if (!check.origin.isEmpty()) {
        needed->addWidget(newLabel(tr("from %1").arg(check.origin), "caption"));
    }
    QHBoxLayout* buttons = row({Stretch()}, {}, 6);
    if (check.status != Status::Passed && !check.pythonPackage.isEmpty()) {
        QPushButton* add =
            newButton(tr("Add to the environment"), qUtf8Printable("add " + check.name));
        connect(add, &QPushButton::clicked, this,
                [this, check] { emit pythonPackageWanted(check.pythonPackage); });
        buttons->addWidget(add);
    }
    if (!check.installs.isEmpty()) {
        QPushButton* install = newButton(tr("Install…"), qUtf8Printable("install " + check.name));
        install->setAccessibleName(tr("Install %1").arg(check.name));
        connect(install, &QPushButton::clicked, this, [this, check] { emit installWanted(check); });
        buttons->addWidget(install);
    }
    if (!check.folderKey.isEmpty()) {
        buttons->addWidget(folderButton(check));
    }
    const int line = grid.rowCount();
    grid.addWidget(name, line, 0);
    grid.addLayout(needed, line, 1, Qt::AlignVCenter);
    grid.addLayout(details, line, 2);
    grid.addLayout(buttons, line, 3, Qt::AlignVCenter);
}

QPushButton* RequirementsCard::folderButton(const RequirementCheck& check) {
    QPushButton* button = newButton(
        check.status == Status::Passed ? tr("Use another ▾") : tr("Use a folder ▾"),
        qUtf8Printable("folder " + check.name), check.status == Status::Passed ? "link" : "");
    button->setAccessibleName(tr("Choose the folder of %1").arg(check.name));
    auto* menu = new QMenu(button);
    const auto choose = [this, key = check.folderKey](const QString& folder) {
        emit folderChosen(key, folder);
    };
    for (const ToolCopy& copy : check.copies) {
        menu->addAction(
                withoutShortcuts(dotted({copy.version, QDir::toNativeSeparators(copy.folder)})),
                this, std::bind_front(choose, copy.folder))
            ->setObjectName(copy.version);
    }
    menu->addAction(tr("Browse…"), this,
                    [this, check, choose] {
                        askForFolder(this, tr("The folder of %1").arg(check.name), choose);
                    })
        ->setObjectName("browse");
    if (m_chosenFolders.contains(check.folderKey)) {
        menu->addAction(tr("Forget my choice"), this, std::bind_front(choose, QString()))
            ->setObjectName("forget");
    }
    button->setMenu(menu);
    return button;
}

DependencyCard::DependencyCard(const DependencyState& state) {
    setProperty("role", "box");
    QHBoxLayout* line = row({newLabel(state.name, "strong")}, {}, 6);
    line->addSpacing(8);
    DependencyOffer current;
    auto* others = new QMenu(this);
    for (const DependencyOffer& offer : state.offers) {
        const QString title = withoutShortcuts(clipped(offer.name.section('/', -2), 24));
        QPushButton* chip =
            newButton(title, qUtf8Printable("use " + state.name + " " + offer.name), "chip");
        chip->setCheckable(true);
        chip->setChecked(offer.name == state.chosen);
        chip->setEnabled(state.chosenBy.isEmpty());
        connect(chip, &QPushButton::clicked, this, [this, offer] { emit chosen(offer.name); });
        line->addWidget(chip);
        if (offer.name == state.chosen) {
            current = offer;
        } else {
            others->addAction(title, this, [this, offer] { emit comparisonWanted(offer.name); })
                ->setObjectName(offer.name);
        }
    }
    QPushButton* compare = newButton(tr("Compare with ▾"), qUtf8Printable("compare " + state.name));
    compare->setToolTip(tr("Run the tests and benchmarks with both"));
    compare->setMenu(others);
    compare->setEnabled(!others->isEmpty() && !state.chosen.isEmpty());
    line->addStretch();
    line->addWidget(compare);
    line->addWidget(moreButton(state, current));
    QLabel* status = newParagraph(
        state.chosen.isEmpty()
            ? tr("Choose one.")
            : dotted(
                  {readinessText(current), current.origin,
                   state.chosenBy.isEmpty() ? QString() : tr("chosen by %1").arg(state.chosenBy)}),
        "", Tone::Muted);
    status->setObjectName("state " + state.name);
    setLayout(column({line, status}, {14, 10, 14, 10}, 4));
}

QPushButton* DependencyCard::moreButton(const DependencyState& state,
                                        const DependencyOffer& current) {
    QPushButton* button = newButton(tr("More ▾"), qUtf8Printable("more " + state.name));
    button->setAccessibleName(tr("More for %1").arg(state.name));
    auto* menu = new QMenu(button);
    const auto add = [this, menu](const QString& title, const char* name,
                                  const std::function<void()>& action) {
        QAction* added = menu->addAction(title, this, action);
        added->setObjectName(name);
        return added;
    };
    add(tr("Use a folder…"), "browse", [this, name = state.name] {
        askForFolder(this, tr("The folder of %1, with its include and lib").arg(name),
                     [this](const QString& folder) { emit chosen(folder); });
    });
    add(tr("Add a choice…"), "addChoice", [this] { emit newChoiceWanted(); });
    add(tr("Edit this choice…"), "editChoice", [this, current] {
        emit editWanted(current);
    })->setEnabled(!current.name.isEmpty() && current.kind < ChoiceKind::Vcpkg);
    add(tr("Sign in to its server…"), "signIn", [this, current] {
        (new SignInDialog(current.origin, window()))->open();
    })->setEnabled(current.kind == ChoiceKind::Prebuilt && current.origin.startsWith("http"));
    menu->addSeparator();
    add(tr("Remove my settings for it…"), "reset", [this] { emit resetWanted(); });
    button->setMenu(menu);
    return button;
}

} // namespace shakedown
