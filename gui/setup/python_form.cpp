#include "setup/python_form.h"

#include "options/recipe_tables.h"

#include <QFormLayout>
#include <QProcess>

namespace shakedown {

PythonForm::PythonForm(const Project& project, const PythonSetup& setup, QWidget* parent)
    : SetupForm(project, tr("Python environment"), parent) {
    const WheelSetup wheel = setup.wheel.value_or(WheelSetup());
    m_kind->setObjectName("pythonKind");
    m_kind->addItems({tr("Whichever the files and packages call for"), "venv",
                      tr("conda, by micromamba, mamba or conda"),
                      tr("None: this machine's Python")});
    m_kind->setCurrentIndex(static_cast<int>(setup.kind));
    auto* rows = new QFormLayout;
    const auto addList = [rows](const QString& title, QLineEdit* field, const char* name,
                                const QStringList& values, const QString& hint) {
        rows->addRow(title, filled(field, name, commandText(values), hint));
    };
    rows->addRow(tr("Kind"), m_kind);
    rows->addRow(tr("Python version"),
                 filled(m_version, "pythonVersion", setup.version, tr("Any. Or 3.11, or >=3.9")));
    addList(tr("Requirements files"), m_requirements, "pythonRequirements", setup.requirementFiles,
            {});
    addList(tr("Packages for pip"), m_packages, "pythonPackages", setup.packages,
            "numpy==1.26.4 pytest");
    rows->addRow(tr("conda's file"),
                 filled(m_environment, "pythonEnvironment", setup.environmentFile, {}));
    addList(tr("Packages for conda"), m_conda, "pythonConda", setup.condaPackages, {});
    addList(tr("Channels"), m_channels, "pythonChannels", setup.channels, "conda-forge");
    addList(tr("Scripts"), m_scripts, "pythonScripts", setup.scripts,
            tr(".sh and .bat files that set variables after activation"));
    rows->addRow({}, ticked(m_wheel, "pythonWheel", setup.wheel.has_value()));
    rows->addRow(tr("The wheel"), filled(m_wheelFiles, "wheelFiles", wheel.files,
                                         tr("Built by pip. Or what the build writes: dist/*.whl")));
    addList(tr("Its tests"), m_wheelTests, "wheelTests", wheel.tests,
            tr("tests, test, or those inside the wheel"));
    addList(tr("Installed beside it"), m_wheelPackages, "wheelPackages", wheel.packages, "pytest");
    for (QLineEdit* field : {m_wheelFiles, m_wheelTests, m_wheelPackages}) {
        field->setEnabled(m_wheel->isChecked());
        connect(m_wheel, &QCheckBox::toggled, field, &QWidget::setEnabled);
    }
    setContent(column(
        {rows, formHint(tr("Separate items with spaces. Files start at the repository's root."))}));
    resize(720, 0);
}

void PythonForm::writeTo(Recipe& own) {
    const auto listIn = [](const QLineEdit* field) {
        return QProcess::splitCommand(field->text());
    };
    own.python = {.kind = static_cast<PythonKind>(m_kind->currentIndex()),
                  .version = m_version->text().trimmed(),
                  .packages = listIn(m_packages),
                  .requirementFiles = listIn(m_requirements),
                  .environmentFile = m_environment->text().trimmed(),
                  .condaPackages = listIn(m_conda),
                  .channels = listIn(m_channels),
                  .scripts = listIn(m_scripts)};
    if (m_wheel->isChecked()) {
        own.python->wheel = {m_wheelFiles->text().trimmed(), listIn(m_wheelTests),
                             listIn(m_wheelPackages)};
    }
}

} // namespace shakedown
