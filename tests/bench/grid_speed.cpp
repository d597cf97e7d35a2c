// Times the Checklists page of the real window on a large grid, with seven earlier nights.
//   grid_speed [ENTRIES]
#include "checklists/checklists_page.h"
#include "gui/timing.h"
#include "jobs/project.h"
#include "support/checklists.h"

#include <QApplication>

#include <iostream>

namespace {

using namespace shakedown;

constexpr int checkCount = 5;

Files largeChecklist(int entryCount) {
    std::vector<Json> entries;
    std::vector<Json> checks;
    for (int number = 0; number < entryCount; ++number) {
        entries.push_back(
            namedEntry(QString("wheel-%1").arg(number), {{"python_version", "3.12"}}));
    }
    for (int number = 0; number < checkCount; ++number) {
        checks.push_back(shellCheck(QString("Check %1").arg(number), "true"));
    }
    return withChecklist(entries, checks);
}

/// Every seventh cell fails.
void storeNight(const Scratch& repository) {
    const qa::Round round = qa::startRound({checklistIn(repository), repository.path()}, {});
    QList<qa::RoundRecord> results;
    for (const qa::MatrixEntry& entry : round.entries) {
        for (const qa::Check& check : round.checklist.checks) {
            results << qa::CellResult{.id = qa::newRecordId(),
                                      .time = round.started,
                                      .entry = entry.name,
                                      .check = check.name,
                                      .status = results.size() % 7 == 0 ? qa::CellStatus::Failed
                                                                        : qa::CellStatus::Passed,
                                      .detail = "Exit code 0."};
        }
    }
    qa::Rounds(dataHome()).add(round.id, results);
}

void timeGrid(Driver& user) {
    user.find("checklistsPage");
    QThreadPool::globalInstance()->waitForDone();
    const RoundState& state = user.window().findChild<ChecklistsPage*>()->state();
    const auto atOnce = [] {
        return true;
    };
    printTime(
        "Opening Checklists", user, [&] { user.click("checklistsPage"); },
        [&] { return !state.nights().isEmpty(); });
    auto& grid = user.find<QTableView>("grid");
    printTime("Scrolling to the end", user, [&] { grid.scrollToBottom(); }, atOnce);
    printTime("Filtering", user, [&] { user.type("entryFilter", "7"); }, atOnce);
    user.type("entryFilter", {});
    printTime("Choosing every cell", user, [&] { grid.selectAll(); }, atOnce);
    const bool waived = user.shows("withdrawWaiver");
    if (!waived) {
        user.click("askWaiver");
        user.type("waiverReason", "Known");
        user.type("waiverPerson", "Tester");
    }
    printTime(
        waived ? "Withdrawing the waivers" : "Waiving every failure", user,
        [&] { user.click(waived ? "withdrawWaiver" : "waive"); },
        [&] { return (state.standing().grid.verdict == qa::RoundVerdict::Passed) != waived; });
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    const int entries = std::max(1, QApplication::arguments().value(1, "100").toInt());
    const Scratch repository(largeChecklist(entries));
    Driver user;
    std::cout << "Storing 8 nights of " << entries * checkCount << " cells" << std::endl;
    for (int night = 0; night < 8; ++night) {
        storeNight(repository);
    }
    user.open(repository);
    for (int round = 0; round < 3; ++round) {
        timeGrid(user);
        user.restart();
    }
    return 0;
}
