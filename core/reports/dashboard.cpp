#include "reports/dashboard.h"

#include "model/text.h"
#include "reports/json_document.h"
#include "reports/round_cells.h"

namespace shakedown::qa {
namespace {

Phrase outcomeOf(const DashboardNight& one) {
    Phrase phrase =
        one.error ? phraseOf(RoundVerdict::Failed, tr("Could not run: %1").arg(one.error->summary))
                  : phraseOf(one.night.verdict, one.night.sentence);
    phrase.link = one.page;
    return phrase;
}

Phrase briefOutcomeOf(const DashboardNight& one) {
    constexpr std::array words{"Passed", "Failed", "Incomplete"};
    Phrase phrase = one.error ? phraseOf(RoundVerdict::Failed, tr("Error"))
                              : phraseOf(one.night.verdict,
                                         tr(words.at(static_cast<std::size_t>(one.night.verdict))));
    phrase.tip = outcomeOf(one).text;
    phrase.link = one.page;
    return phrase;
}

SheetSection nightsSideBySide(const Dashboard& dashboard) {
    SheetSection section{.title = tr("Entries by night")};
    SheetTable& table = section.table;
    table.isGrid = true;
    table.columns << SheetColumn{tr("Entry"), SheetColumnKind::Name};
    table.rows << QList{Phrase{tr("The whole checklist")}};
    for (const DashboardNight& one : dashboard.nights) {
        table.columns << SheetColumn{QLocale::c().toString(one.night.started.toUTC(), "MMM d"),
                                     SheetColumnKind::Status, table.columns.size() == 2};
        table.rows.last() << briefOutcomeOf(one);
    }
    for (const QString& entry : dashboard.entries) {
        table.rows << QList{Phrase{entry}};
        for (const DashboardNight& one : dashboard.nights) {
            const auto status = one.night.entries.constFind(entry);
            table.rows.last() << (status == one.night.entries.cend() ? Phrase{"–"}
                                                                     : phraseOf(*status));
        }
    }
    return section;
}

SheetSection nightsListed(const Dashboard& dashboard) {
    SheetSection section{.title = tr("Nights")};
    section.table.columns = {{tr("Started")}, {tr("Release")}, {tr("Verdict")}};
    for (const DashboardNight& one : dashboard.nights) {
        section.table.rows << QList{Phrase{minuteText(one.night.started)},
                                    Phrase{one.night.release}, outcomeOf(one)};
    }
    return section;
}

Json nightAsJson(const DashboardNight& one) {
    const Night& night = one.night;
    Json json{{"id", night.id},           {"started", night.started},  {"release", night.release},
              {"verdict", night.verdict}, {"summary", night.sentence}, {"entries", night.entries},
              {"page", one.page}};
    if (one.error) {
        json["error"] = {{"code", one.error->code},
                         {"summary", one.error->summary},
                         {"evidence", one.error->evidence},
                         {"remedy", one.error->remedy}};
    }
    return json;
}

DashboardNight nightFromJson(const Json& json) {
    DashboardNight one{.night = {textOf(json, "id"), json.at("started").get<QDateTime>(),
                                 textOf(json, "release"), json.at("verdict").get<RoundVerdict>(),
                                 textOf(json, "summary"),
                                 json.at("entries").get<QMap<QString, CellStatus>>()},
                       .page = textOf(json, "page")};
    if (const Json& error = member(json, "error"); !error.is_null()) {
        one.error = Diagnosis{textOf(error, "code"), textOf(error, "summary"),
                              error.at("evidence").get<QStringList>(), textOf(error, "remedy")};
    }
    return one;
}

} // namespace

SheetNote writtenNote(const QDateTime& written) {
    return {{tr("Written on %1").arg(minuteText(written))},
            {tr("This page does not update itself, and may be old. If that time is more than a "
                "day ago, a night was missed or did not finish.")}};
}

Sheet sheetOf(const Dashboard& dashboard, const QDateTime& written) {
    const DashboardNight& first = dashboard.nights.first();
    Sheet sheet = dashboard.latest;
    if (first.error) {
        const SheetNote warning{
            .title = phraseOf(RoundVerdict::Failed, tr("The latest night has no result")),
            .facts = {tr("Any results below are from earlier nights.")},
            .quote = first.error->evidence.join('\n')};
        sheet = {.headline = outcomeOf(first),
                 .detail = first.error->remedy,
                 .subject = dashboard.subject,
                 .caption = dotted({minuteText(first.night.started), tr("Shakedown")}),
                 .warnings = {warning}};
    }
    sheet.warnings << writtenNote(written);
    sheet.sections = {nightsSideBySide(dashboard), nightsListed(dashboard)};
    return sheet;
}

QByteArray dashboardJson(const Dashboard& dashboard) {
    return report::document({{"subject", dashboard.subject},
                             {"entries", dashboard.entries},
                             {"nights", report::listOf(dashboard.nights, nightAsJson)}});
}

Dashboard parseDashboard(const QByteArray& bytes) {
    const Json json = parseJson(bytes);
    try {
        Dashboard dashboard{textOf(json, "subject"), json.at("entries").get<QStringList>()};
        for (const Json& night : json.at("nights")) {
            dashboard.nights << nightFromJson(night);
        }
        return dashboard;
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace shakedown::qa
