#include "results/export_menu.h"

#include "jobs/checklist/bundles.h"
#include "process/files.h"
#include "reports/markdown_report.h"
#include "reports/text_report.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QUrl>

namespace shakedown {

ExportMenu::ExportMenu(const RunState& state, QWidget* button)
    : QMenu(button), m_state(state), m_exporting(button) {
    addAction(tr("Copy as Markdown"), this, &ExportMenu::copyMarkdown)
        ->setObjectName("copyMarkdown");
    addAction(tr("Copy as text"), this,
              [this] { QGuiApplication::clipboard()->setText(runText(m_state.run())); });
    addSeparator();
    for (const ExportFormat format :
         {ExportFormat::Markdown, ExportFormat::Html, ExportFormat::Csv, ExportFormat::JUnit}) {
        addAction(titleOf(format) + "…", this, [this, format] {
            askWhereToExport(format);
        })->setObjectName(nameOf(format));
    }
    QAction* bundle = addAction(tr("Bundle, for another machine…"), this, [this] {
        askWhereToSave(tr("Shakedown bundle"), qa::bundleSuffix,
                       std::bind_front(qa::exportBundle, m_state.run().id));
    });
    bundle->setObjectName("bundle");
    addSeparator();
    QAction* logs = addAction(tr("Open the folder of logs"), this, [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(m_state.folder()));
    });
    connect(this, &QMenu::aboutToShow, this, [this, logs, bundle] {
        logs->setEnabled(!m_state.folder().isEmpty());
        bundle->setEnabled(!m_state.run().id.isEmpty());
    });
    connect(&m_exporting, &FileExport::written, this,
            [this](const QString& path) { emit done(tr("Exported to %1").arg(path)); });
    connect(&m_exporting, &FileExport::failed, this, &ExportMenu::failed);
}

void ExportMenu::copyMarkdown() {
    m_copying.start([run = m_state.run(),
                     folder = m_state.folder()](auto&&...) { return markdownReport(run, folder); },
                    [this](const QString& markdown) {
                        QGuiApplication::clipboard()->setText(markdown);
                        emit done(tr("Copied. Paste it into a pull request."));
                    },
                    [this](const Diagnosis& why) { emit failed(why); });
}

void ExportMenu::askWhereToExport(ExportFormat format) {
    // Watching, or the next target, may replace the run while the dialog is open.
    askWhereToSave(titleOf(format), suffixOf(format),
                   [format, run = m_state.run(),
                    folder = m_state.folder()](const QString& path, const std::stop_token&) {
                       writeFile(path, exported(run, folder, format, QLocale::system()));
                   });
}

void ExportMenu::askWhereToSave(const QString& title, const QString& suffix,
                                const FileExport::Writer& write) {
    const QString name = m_state.run().id.isEmpty() ? tr("comparison") : m_state.run().id;
    m_exporting.ask(title, name + "." + suffix, write);
}

} // namespace shakedown
