#include "options/options_dialog.h"

#include "building/switches.h"
#include "model/platform.h"
#include "options/accuracy_form.h"
#include "options/benchmark_form.h"
#include "options/coverage_form.h"
#include "options/fields.h"
#include "options/measures_form.h"
#include "options/signature_form.h"
#include "widgets/questions.h"

#include <QDir>
#include <QFormLayout>
#include <QProcess>

namespace shakedown {

OptionsDialog::OptionsDialog(Project project, const RunRequest& request, QWidget* parent)
    : QDialog(parent), m_project(std::move(project)), m_saved(m_project.settings()),
      m_tables(m_saved), m_run(new RunForm(request)),
      m_measures(new MeasuresForm(request, m_saved)), m_benchmarks(new BenchmarkForm(m_saved)),
      m_accuracy(new AccuracyForm(m_saved)), m_coverage(new CoverageForm(m_saved)),
      m_signatures(new SignatureForm(m_saved)) {
    setWindowTitle(tr("Options for %1").arg(m_project.source().name));
    setAttribute(Qt::WA_DeleteOnClose);
    m_tabs->addTab(m_run, tr("Run"));
    m_tabs->addTab(m_measures, tr("Measure"));
    m_tabs->addTab(buildForm(), tr("Build"));
    m_tabs->addTab(
        formPage({m_tables.environment, formHint(tr("For the build, the tests and benchmarks."))}),
        tr("Environment"));
    m_tabs->addTab(
        formPage(
            {m_tables.tests, m_tables.smoke,
             formHint(
                 commandHint() +
                 tr(" For JUnit, the report is the file or folder that the command writes."))}),
        tr("Commands"));
    m_tabs->addTab(
        formPage({m_tables.exclusions,
                  formHint(tr("Give the whole name of a test or case, where * is any text, or "
                              "label: and a label. The verdict counts what is left out."))}),
        tr("Exclusions"));
    m_tabs->addTab(m_benchmarks, tr("Benchmarks"));
    m_tabs->addTab(m_accuracy, tr("Accuracy"));
    m_tabs->addTab(m_coverage, tr("Coverage"));
    m_tabs->addTab(m_signatures, tr("Known failures"));
    QPushButton* cancel = newButton(tr("Cancel"), "cancelOptions");
    QPushButton* save = newButton(tr("Save"), "saveOptions", "primary");
    QLabel* where =
        newLabel(tr("Kept outside the repository, on top of its shakedown.json."), "caption");
    setLayout(column({m_tabs, m_problem, row({where, Stretch(), cancel, save})}, {18, 10, 18, 14}));
    save->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &OptionsDialog::accept);
    resize(900, 640);
    m_opened = contents();
}

RunRequest OptionsDialog::appliedTo(const RunRequest& request) const {
    return m_measures->appliedTo(m_run->appliedTo(request));
}

void OptionsDialog::showPage(OptionsPage page) {
    const QMap<OptionsPage, QWidget*> pages{{OptionsPage::Benchmarks, m_benchmarks},
                                            {OptionsPage::Accuracy, m_accuracy},
                                            {OptionsPage::Coverage, m_coverage}};
    m_tabs->setCurrentWidget(pages.value(page, m_tabs->currentWidget()));
}

QComboBox* OptionsDialog::buildSystemField() {
    using enum BuildSystem;
    const QList<std::pair<BuildSystem, QString>> titles{
        {Detect, tr("Found from the project's files")},
        {CMake, "CMake"},
        {Meson, "Meson"},
        {Cargo, "Cargo"},
        {Bazel, "Bazel"},
        {Make, "Make"},
        {Python, tr("None: a Python project, tested by pytest")},
        {Command, tr("The project's own script")}};
    m_system->setObjectName("buildSystem");
    for (const auto& [system, title] : titles) {
        m_system->addItem(title, nameOf(system));
    }
    const auto show = [this](BuildSystem system) {
        m_system->setCurrentIndex(m_system->findData(nameOf(system)));
    };
    show(m_saved.buildCommand.isEmpty() ? m_saved.system : Command);
    connect(m_buildCommand, &QLineEdit::textEdited, this,
            [show](const QString& text) { show(text.isEmpty() ? Detect : Command); });
    connect(m_system, &QComboBox::currentIndexChanged, this, [this] {
        m_buildCommand->setEnabled(chosenSystem() == Detect || chosenSystem() == Command);
    });
    m_buildCommand->setEnabled(chosenSystem() == Detect || chosenSystem() == Command);
    return m_system;
}

BuildSystem OptionsDialog::chosenSystem() const {
    return fromName<BuildSystem>(m_system->currentData().toString().toStdString())
        .value_or(BuildSystem::Detect);
}

QWidget* OptionsDialog::buildForm() {
    auto* form = new QFormLayout;
    form->addRow(tr("Build system"), buildSystemField());
    form->addRow(tr("Build command"),
                 filled(m_buildCommand, "buildCommand", commandText(m_saved.buildCommand),
                        tr("For a script, such as: python build.py -c release")));
    form->addRow(tr("Build type"), buildTypeField(m_buildType, m_saved.buildType));
    form->addRow(tr("CMake preset"), filled(m_preset, "preset", m_saved.preset,
                                            tr("One that gives tests, if there is one")));
    form->addRow(tr("CMake test preset"),
                 filled(m_testPreset, "testPreset", m_saved.testPreset,
                        tr("The one that goes with the preset. “none” turns it off")));
    form->addRow(tr("Folder of the project"),
                 filled(m_source, "sourceFolder", m_saved.source, tr("The repository's top")));
    form->addRow(tr("Targets"), filled(m_targets, "targets", m_saved.buildTargets.join(' '),
                                       tr("all, and any that a test needs")));
    if (onWindows) {
        form->insertRow(0, tr("Compiler"), m_toolchain = new ToolchainPicker(m_saved.toolchain));
    }
    form->addRow(tr("Folder to build in"), workFolderField());
    if (const auto found = m_project.rememberedSetup(); found && *found != TestSetup()) {
        const QString preset =
            found->preset.isEmpty() ? QString() : tr("The preset ") + found->preset;
        form->addRow(tr("Found to give tests"), formHint(preset + switchesText(found->switches)));
    }
    return formPage({form, m_tables.defines});
}

QLayout* OptionsDialog::workFolderField() {
    QPushButton* browse = newButton(tr("Choose…"), "chooseWorkFolder");
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Folder to build in"), [this](const QString& path) {
            m_workFolder->setText(QDir::toNativeSeparators(path));
        });
    });
    m_workFolder->setAccessibleName(tr("Folder to build in"));
    return row(
        {filled(m_workFolder, "workFolder", QDir::toNativeSeparators(m_project.chosenWorkFolder()),
                tr("Shakedown's own. Choose one for a shorter path or another disk")),
         browse});
}

Recipe OptionsDialog::typedSettings() {
    Recipe settings = m_tables.read();
    m_benchmarks->writeTo(settings);
    m_accuracy->writeTo(settings);
    m_coverage->writeTo(settings);
    m_signatures->writeTo(settings);
    settings.buildType = m_buildType->currentText().trimmed();
    settings.preset = m_preset->text().trimmed();
    settings.source = m_source->text().trimmed();
    settings.buildTargets =
        m_targets->text().split(QRegularExpression("[\\s,;]"), Qt::SkipEmptyParts);
    settings.toolchain = m_toolchain != nullptr ? m_toolchain->toolchain() : m_saved.toolchain;
    settings.testPreset = m_testPreset->text().trimmed();
    settings.system = chosenSystem();
    if (settings.system == BuildSystem::Command) {
        settings.buildCommand = QProcess::splitCommand(m_buildCommand->text());
    }
    return settings;
}

OptionsDialog::Contents OptionsDialog::contents() {
    Contents now{.others = {m_workFolder->text()}};
    for (const QWidget* form : std::initializer_list<QWidget*>{m_run, m_measures}) {
        for (const QLineEdit* edit : form->findChildren<QLineEdit*>()) {
            now.others << edit->text();
        }
        for (const QCheckBox* box : form->findChildren<QCheckBox*>()) {
            now.others << box->isChecked();
        }
        for (const QComboBox* list : form->findChildren<QComboBox*>()) {
            now.others << list->currentText();
        }
    }
    try {
        now.settings = typedSettings();
    } catch (const Error&) {
        now.settings.reset(); // Saving says what is wrong.
    }
    return now;
}

void OptionsDialog::addExclusion(const QString& name, const QString& target) {
    const bool untouched = contents() == m_opened;
    m_tables.exclusions->addRow({name, target});
    if (untouched) {
        m_opened = contents();
    }
}

void OptionsDialog::reject() {
    if (contents() == m_opened) {
        QDialog::reject();
    } else {
        confirm(this, tr("Discard your changes to these options?"), tr("Discard"),
                [this] { QDialog::reject(); });
    }
}

void OptionsDialog::accept() {
    try {
        std::ignore = appliedTo({});
        Recipe settings = typedSettings();
        const Recipe stored = m_project.settings();
        for (const auto& [name, target] : stored.targets.asKeyValueRange()) {
            if (target.choice != TargetChoice() || !target.tools.isEmpty() ||
                !target.uses.isEmpty()) {
                TargetSettings& kept = settings.targets[name];
                std::tie(kept.choice, kept.tools, kept.uses) =
                    std::tie(target.choice, target.tools, target.uses);
            }
        }
        settings.everyTarget.tools = stored.everyTarget.tools;
        settings.requirements = stored.requirements;
        settings.dependencies = stored.dependencies;
        settings.python = stored.python;
        m_project.chooseWorkFolder(m_workFolder->text().trimmed());
        m_project.saveSettings(settings);
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

} // namespace shakedown
