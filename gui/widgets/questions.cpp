#include "widgets/questions.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace shakedown {
namespace {

QFileDialog* openFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                            const QString& start = {}, const QString& filter = {}) {
    auto* dialog = new QFileDialog(parent, title, start, filter);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

} // namespace

void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& then, const QString& start) {
    QObject::connect(openFileDialog(parent, title, QFileDialog::Directory, start),
                     &QFileDialog::fileSelected, parent, then);
}

void askForFile(QWidget* parent, const QString& title,
                const std::function<void(const QString&)>& then, const QString& start,
                const QString& filter) {
    QObject::connect(openFileDialog(parent, title, QFileDialog::ExistingFile, start, filter),
                     &QFileDialog::fileSelected, parent, then);
}

void askForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const QStringList&)>& then) {
    QObject::connect(openFileDialog(parent, title, QFileDialog::ExistingFiles),
                     &QFileDialog::filesSelected, parent, then);
}

void confirm(QWidget* parent, const QString& question, const QString& action,
             const std::function<void()>& then) {
    auto* box = new QMessageBox(QMessageBox::Warning, parent->window()->windowTitle(), question,
                                QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* agree = box->addButton(action, QMessageBox::DestructiveRole);
    box->setDefaultButton(QMessageBox::Cancel);
    agree->setObjectName("confirmRemoval");
    QObject::connect(agree, &QPushButton::clicked, parent, then);
    box->open();
}

} // namespace shakedown
