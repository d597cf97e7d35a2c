// The first page of a nightly checklist's dashboard, and the list of nights that it is made from.
#pragma once

#include "model/diagnosis.h"
#include "reports/round_sheet.h"

namespace shakedown::qa {

struct DashboardNight {
    Night night;
    /// Why no round could start. The night then has only its time.
    std::optional<Diagnosis> error;
    QString page; ///< The name of its own file, if it has a round.
};

struct Dashboard {
    QString subject;
    QStringList entries;          ///< Those of the latest round, in its order.
    QList<DashboardNight> nights; ///< Latest first.
    Sheet latest;                 ///< Its heading is shown unless the first night is an error.
};

/// It must have a night.
Sheet sheetOf(const Dashboard& dashboard, const QDateTime& written);

/// Says that a page is a copy of what was known then.
SheetNote writtenNote(const QDateTime& written);

QByteArray dashboardJson(const Dashboard& dashboard);

/// Empty for anything that dashboardJson() did not write.
Dashboard parseDashboard(const QByteArray& bytes);

} // namespace shakedown::qa
