// The form for the project's Python environment and its wheel.
#pragma once

#include "setup/setup_form.h"

namespace shakedown {

class PythonForm : public SetupForm {
public:
    PythonForm(const Project& project, const PythonSetup& setup, QWidget* parent);

private:
    void writeTo(Recipe& own) override;

    QComboBox* m_kind = new QComboBox;
    QLineEdit* m_version = new QLineEdit;
    QLineEdit* m_requirements = new QLineEdit;
    QLineEdit* m_packages = new QLineEdit;
    QLineEdit* m_environment = new QLineEdit;
    QLineEdit* m_conda = new QLineEdit;
    QLineEdit* m_channels = new QLineEdit;
    QLineEdit* m_scripts = new QLineEdit;
    QCheckBox* m_wheel = new QCheckBox(tr("Install a wheel in a clean environment, and test that"));
    QLineEdit* m_wheelFiles = new QLineEdit;
    QLineEdit* m_wheelTests = new QLineEdit;
    QLineEdit* m_wheelPackages = new QLineEdit;
};

} // namespace shakedown
