// The formats that a run can be exported in, for the window's menu and the command line alike.
#pragma once

#include "model/run.h"

#include <QLocale>

namespace shakedown {

enum class ExportFormat { Markdown, Html, Csv, JUnit };

constexpr auto namesOf(ExportFormat /*tag*/) {
    return std::array{"markdown", "html", "csv", "junit"};
}

QString titleOf(ExportFormat format);

/// Of a file name, without the dot.
QString suffixOf(ExportFormat format);

/// `folder` holds the run's logs, and may be empty. CSV follows the decimal mark of `locale`.
QByteArray exported(const Run& run, const QString& folder, ExportFormat format,
                    const QLocale& locale = QLocale::c());

} // namespace shakedown
