#include "jobs/checklist/nightly.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/error.h"
#include "process/files.h"
#include "reports/dashboard.h"
#include "store/rounds.h"

#include <QDir>

#include <algorithm>

namespace shakedown::qa {
namespace {

constexpr qsizetype dashboardNights = 14;

/// It remembers the nights that have no round, and marks the folder as a dashboard's.
QString nightsFileIn(const QString& folder) {
    return folder + "/shakedown-nights.json";
}

/// An id may come from a bundle, and so is no safe name for a file.
QString pageOfRound(const QString& id) {
    return "round-" + digestOf(id.toUtf8()) + ".html";
}

Dashboard dashboardIn(const QString& folder) {
    requireDashboardFolder(folder);
    const QString file = nightsFileIn(folder);
    return QFileInfo::exists(file) ? parseDashboard(readFile(file)) : Dashboard();
}

void writeRoundPage(const Standing& standing, const QList<Night>& earlier, const QString& folder) {
    const QString& id = standing.round.id;
    Sheet sheet =
        sheetOf(RoundReport{standing, earlier.mid(0, shownNights), roundFolder(dataHome(), id)});
    sheet.warnings << writtenNote(QDateTime::currentDateTimeUtc());
    writeFile(folder + "/" + pageOfRound(id), sheetHtml(sheet));
}

/// Also removes the pages of those nights of `before` that it no longer lists.
QString writeDashboardIndex(Dashboard dashboard, const Dashboard& before, const QString& folder) {
    dashboard.nights = dashboard.nights.mid(0, dashboardNights);
    const QString index = QDir(folder).absoluteFilePath("index.html");
    writeFile(nightsFileIn(folder), dashboardJson(dashboard));
    writeFile(index, sheetHtml(sheetOf(dashboard, QDateTime::currentDateTimeUtc())));
    for (const DashboardNight& old : before.nights) {
        const QString page = pageOfRound(old.night.id);
        if (std::ranges::count(dashboard.nights, page, &DashboardNight::page) == 0) {
            removePath(folder + "/" + page);
        }
    }
    return index;
}

} // namespace

void requireDashboardFolder(const QString& folder) {
    if (QFileInfo::exists(folder + "/index.html") && !QFileInfo::exists(nightsFileIn(folder))) {
        throw Error::input(
            {.code = "not-a-dashboard",
             .summary = tr("%1 has an index.html that Shakedown did not write.").arg(folder),
             .remedy = tr("Choose another folder for the dashboard.")});
    }
}

QString writeDashboard(const Standing& standing, const QString& folder) {
    const Dashboard before = dashboardIn(folder);
    const Round& round = standing.round;
    const QList<Night> earlier = nightsBefore(round, dashboardNights + shownNights);
    QList<DashboardNight> nights = before.nights;
    nights.removeIf([](const DashboardNight& one) { return !one.error; });
    for (const Night& night : earlier) {
        nights << DashboardNight{.night = night, .page = pageOfRound(night.id)};
    }
    std::ranges::stable_sort(nights, std::greater(),
                             [](const DashboardNight& one) { return one.night.started; });
    nights = nights.mid(0, dashboardNights - 1);
    // Earlier pages are written again, as their rounds may have had reruns or waivers since.
    qsizetype written = 0;
    for (const DashboardNight& one : std::as_const(nights)) {
        if (!one.error) {
            writeRoundPage(recordedStanding(one.night.id), earlier.mid(++written), folder);
        }
    }
    writeRoundPage(standing, earlier, folder);
    nights.prepend({.night = nightOf(round), .page = pageOfRound(round.id)});
    const QString& channel = round.request.channel;
    Dashboard dashboard{
        .subject = dotted({round.checklist.name,
                           channel.isEmpty() ? channel : tr("only the channel %1").arg(channel)}),
        .nights = nights,
        .latest = sheetOf(RoundReport{standing})};
    for (const MatrixEntry& entry : round.entries) {
        dashboard.entries << entry.name;
    }
    return writeDashboardIndex(dashboard, before, folder);
}

void writeDashboardError(const Diagnosis& error, const QString& folder) {
    const Dashboard before = dashboardIn(folder);
    Dashboard dashboard = before;
    dashboard.nights.prepend(
        {.night = {.started = QDateTime::currentDateTimeUtc()}, .error = error});
    writeDashboardIndex(dashboard, before, folder);
}

} // namespace shakedown::qa
