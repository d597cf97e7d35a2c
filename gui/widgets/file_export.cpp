#include "widgets/file_export.h"

#include <QFileDialog>

namespace shakedown {

void FileExport::ask(const QString& format, const QString& name, const Writer& write) {
    const QString suffix = QFileInfo(name).suffix();
    auto* dialog = new QFileDialog(m_button->parentWidget(), tr("Export as %1").arg(format),
                                   QDir(m_folder).filePath(name), format + " (*." + suffix + ")");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, [this, write](const QString& path) {
        m_folder = QFileInfo(path).absolutePath();
        m_button->setEnabled(false);
        m_writing.start(
            [path, write](const std::stop_token& stop, auto&&) {
                write(path, stop);
                return QDir::toNativeSeparators(path);
            },
            [this](const QString& shown) {
                m_button->setEnabled(true);
                emit written(shown);
            },
            [this](const Diagnosis& why) {
                m_button->setEnabled(true);
                emit failed(why);
            });
    });
    dialog->open();
}

} // namespace shakedown
