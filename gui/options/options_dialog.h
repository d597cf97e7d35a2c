// The form for a project's settings and the next run's options. It never writes to the repository.
#pragma once

#include "jobs/project.h"
#include "options/options_page.h"
#include "options/recipe_tables.h"
#include "options/run_form.h"
#include "options/toolchain_picker.h"
#include "widgets/notice.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTabWidget>

namespace shakedown {

class AccuracyForm;
class BenchmarkForm;
class CoverageForm;
class MeasuresForm;
class SignatureForm;

class OptionsDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when closed. Throws if the saved settings cannot be read.
    OptionsDialog(Project project, const RunRequest& request, QWidget* parent);

    /// `request` with this form's run options. Throws an Error if one of them is wrong.
    [[nodiscard]] RunRequest appliedTo(const RunRequest& request) const;

    /// One that was saved while this form was open, which saving the form must not undo.
    void addExclusion(const QString& name, const QString& target);

    void showPage(OptionsPage page);

    /// Saves the settings, or stays open and says what is wrong with them.
    void accept() override;
    /// Asks first, if anything was changed.
    void reject() override;

private:
    /// What the form holds, to tell whether it was changed.
    struct Contents {
        std::optional<Recipe> settings; ///< Empty if a field cannot be read.
        QVariantList others;

        bool operator==(const Contents&) const = default;
    };

    [[nodiscard]] Contents contents();
    /// Throws an Error if a field is wrong.
    [[nodiscard]] Recipe typedSettings();
    QComboBox* buildSystemField();
    [[nodiscard]] BuildSystem chosenSystem() const;
    QWidget* buildForm();
    QLayout* workFolderField();

    Project m_project;
    Recipe m_saved;
    Contents m_opened;
    RecipeTables m_tables;
    RunForm* m_run;
    MeasuresForm* m_measures;
    BenchmarkForm* m_benchmarks;
    AccuracyForm* m_accuracy;
    CoverageForm* m_coverage;
    SignatureForm* m_signatures;
    QTabWidget* m_tabs = new QTabWidget;
    QComboBox* m_system = new QComboBox;
    QComboBox* m_buildType = new QComboBox;
    QLineEdit* m_preset = new QLineEdit;
    QLineEdit* m_testPreset = new QLineEdit;
    QLineEdit* m_source = new QLineEdit;
    QLineEdit* m_targets = new QLineEdit;
    QLineEdit* m_buildCommand = new QLineEdit;
    QLineEdit* m_workFolder = new QLineEdit;
    ToolchainPicker* m_toolchain = nullptr; ///< Only on Windows.
    Notice* m_problem = new Notice(Tone::Bad);
};

} // namespace shakedown
