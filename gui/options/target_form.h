// The fields for what a target chooses: device, toolchain, build type, sanitizers, launcher.
#pragma once

#include "model/target.h"
#include "model/target_choice.h"
#include "options/form_table.h"
#include "options/toolchain_picker.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace shakedown {

class TargetForm : public QWidget {
    Q_OBJECT

public:
    /// `choice` has a device only if this target can choose one.
    TargetForm(const TargetChoice& choice, const std::vector<Target>& devices);

    /// Throws an Error if a field is wrong.
    [[nodiscard]] TargetChoice choice() const;

    /// Puts the field for a new target's name first.
    void askForName(QLineEdit* name) { m_rows->insertRow(0, tr("Name"), name); }

private:
    void addDevice(const QString& chosen, const std::vector<Target>& devices);
    void addCpuLevel(CpuLevel chosen, const std::vector<Target>& devices);
    void addSanitizers(const QList<Sanitizer>& chosen);
    void addLauncher(const Launcher& launcher);
    void showLauncherFields();
    [[nodiscard]] Launcher launcher() const;

    QFormLayout* m_rows = new QFormLayout;
    QComboBox* m_device = nullptr;
    ToolchainPicker* m_toolchain;
    QComboBox* m_buildType = new QComboBox;
    QComboBox* m_cpu = new QComboBox;
    QMap<Sanitizer, QCheckBox*> m_sanitizers;
    QComboBox* m_launcher = new QComboBox;
    QLineEdit* m_image = new QLineEdit;
    QLineEdit* m_arguments = new QLineEdit;
    QLabel* m_launcherHint;
    FormTable* m_folders;
};

} // namespace shakedown
