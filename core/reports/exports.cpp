#include "reports/exports.h"

#include "model/text.h"
#include "reports/csv_report.h"
#include "reports/html_report.h"
#include "reports/junit_report.h"
#include "reports/markdown_report.h"

namespace shakedown {

QString titleOf(ExportFormat format) {
    constexpr std::array titles{"Markdown", "HTML report", "CSV table", "JUnit XML"};
    return tr(titles.at(static_cast<std::size_t>(format)));
}

QString suffixOf(ExportFormat format) {
    return std::array{"md", "html", "csv", "xml"}.at(static_cast<std::size_t>(format));
}

QByteArray exported(const Run& run, const QString& folder, ExportFormat format,
                    const QLocale& locale) {
    switch (format) {
    case ExportFormat::Markdown:
        return markdownReport(run, folder).toUtf8();
    case ExportFormat::Html:
        return htmlReport(run, folder);
    case ExportFormat::Csv:
        return csvReport(run, locale);
    case ExportFormat::JUnit:
        break;
    }
    return junitReport(run, folder);
}

} // namespace shakedown
