// The form for one way to get a dependency, which may be a new dependency's first.
#pragma once

#include "setup/requirement_form.h"

#include <QFormLayout>
#include <QPlainTextEdit>

namespace shakedown {

struct ChoiceEdit {
    QString dependency; ///< Empty for a new one.
    Dependency known;   ///< As all layers of settings give it.
    QString choice;     ///< Empty for a new one.
    DependencyChoice variant{.kind = ChoiceKind::Prebuilt};
};

class ChoiceForm : public SetupForm {
public:
    ChoiceForm(const Project& project, ChoiceEdit edit, QWidget* parent);

    [[nodiscard]] QString dependencyName() const { return m_dependency->text().trimmed(); }
    [[nodiscard]] QString choiceName() const;
    [[nodiscard]] bool appliesEverywhere() const { return m_when->condition() == Condition(); }

private:
    enum Origin { Prebuilt, Folder, Git, SourceArchive, System };

    QWidget* originPage();
    QWidget* projectPage();
    void showFieldsOfOrigin();
    [[nodiscard]] DependencyChoice variant();
    void writeTo(Recipe& own) override;

    ChoiceEdit m_edit;
    QFormLayout* m_rows = new QFormLayout;
    QLineEdit* m_dependency = new QLineEdit;
    QLineEdit* m_choice = new QLineEdit;
    QComboBox* m_origin = new QComboBox;
    QLineEdit* m_place = new QLineEdit;
    QLineEdit* m_sha256 = new QLineEdit;
    QLineEdit* m_ref = new QLineEdit;
    QLineEdit* m_subfolder = new QLineEdit;
    QLineEdit* m_file = new QLineEdit;
    QLineEdit* m_options = new QLineEdit;
    QPlainTextEdit* m_commands = new QPlainTextEdit;
    QCheckBox* m_native = new QCheckBox(tr("Always for this CPU"));
    QCheckBox* m_submodules = new QCheckBox(tr("Fetch its submodules"));
    QLineEdit* m_defines = new QLineEdit;
    QLineEdit* m_variables = new QLineEdit;
    QLineEdit* m_after = new QLineEdit;
    ConditionField* m_when;
    ConditionField* m_dependencyWhen;
    RequirementTable* m_requirements;
};

} // namespace shakedown
