// The dialog in which a checklist is made or changed, and saved as a file.
#pragma once

#include "model/checklist.h"

#include <QDialog>

#include <optional>

class QComboBox;
class QLabel;
class QLineEdit;
class QTabWidget;

namespace shakedown {

class CheckListForm;
class MatrixForm;
class Notice;

class ChecklistEditor : public QDialog {
    Q_OBJECT

public:
    /// `path` is the file that `checklist` was read from, or one to propose for it.
    /// `checkout` is the project's working copy, if it has one.
    ChecklistEditor(const qa::Checklist& checklist, QString path, QWidget* parent,
                    QString checkout = {});

    void accept() override;
    void reject() override;

signals:
    void saved(const QString& path);

private:
    QLayout* topFields();
    void recogniseFile();
    void browse();
    void followPath();
    [[nodiscard]] QString chosenPath() const;
    [[nodiscard]] qa::Checklist draft();
    void requireValid(const qa::Checklist& checklist, const QString& fileName);
    void save();
    void write(const QString& path, const QByteArray& content);

    qa::Checklist m_original;
    QString m_path;
    QString m_checkout;
    /// What was at `m_path` on opening, if that was this checklist.
    std::optional<QByteArray> m_opened;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_package = nullptr;
    QLineEdit* m_version = nullptr;
    QComboBox* m_environment = nullptr;
    QLineEdit* m_pathEdit = nullptr;
    QLabel* m_pathHint = nullptr;
    QLabel* m_commitHint = nullptr;
    QTabWidget* m_tabs = nullptr;
    CheckListForm* m_checks = nullptr;
    MatrixForm* m_matrix = nullptr;
    Notice* m_notice = nullptr;
};

} // namespace shakedown
