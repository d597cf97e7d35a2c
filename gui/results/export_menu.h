// The ways to take a run out of the window: the clipboard, a report or a bundle.
#pragma once

#include "models/run_state.h"
#include "reports/exports.h"
#include "widgets/file_export.h"

#include <QMenu>

namespace shakedown {

class ExportMenu : public QMenu {
    Q_OBJECT

public:
    /// It belongs to `button`, which is disabled while a file is written.
    ExportMenu(const RunState& state, QWidget* button);

signals:
    void done(const QString& sentence);
    void failed(const Diagnosis& why);

private:
    void copyMarkdown();
    void askWhereToExport(ExportFormat format);
    void askWhereToSave(const QString& title, const QString& suffix,
                        const FileExport::Writer& write);

    const RunState& m_state;
    FileExport m_exporting;
    Task m_copying;
};

} // namespace shakedown
