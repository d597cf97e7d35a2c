#include "widgets/questions.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace shakedown {

void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, then);
    dialog->open();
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
