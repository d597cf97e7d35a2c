#include "options/options_dialog.h"

#include "building/switches.h"
#include "model/platform.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QProcess>
#include <QTabWidget>

namespace shakedown {
namespace {

constexpr QMargins pageMargins{0, 12, 0, 0};

QLineEdit* filled(QLineEdit* edit, const char* name, const QString& text, const QString& hint) {
    edit->setObjectName(name);
    edit->setText(text);
    edit->setPlaceholderText(hint);
    return edit;
}

QString countText(int count) {
    return count > 0 ? QString::number(count) : QString();
}

/// 0 for an empty field.
int countIn(const QLineEdit* edit, int most) {
    const QString text = edit->text().trimmed();
    const int count = text.toInt();
    if (!text.isEmpty() && (count < 1 || count > most)) {
        throw Error::input({.code = "bad-options",
                            .summary = QObject::tr("“%1” is not a whole number from 1 to %2.")
                                           .arg(text, QString::number(most))});
    }
    return count;
}

QWidget* page(std::initializer_list<LayoutItem> items) {
    return holding(column(items, pageMargins));
}

QLabel* hint(const QString& text) {
    return newParagraph(text, "", Tone::Muted);
}

} // namespace

OptionsDialog::OptionsDialog(Project project, const RunRequest& request, QWidget* parent)
    : QDialog(parent), m_project(std::move(project)), m_saved(m_project.settings()),
      m_tables(m_saved) {
    setWindowTitle(tr("Options for %1").arg(m_project.source().name));
    setAttribute(Qt::WA_DeleteOnClose);
    const QString commandHint = tr("Commands run in the source folder, without a shell. ${source}, "
                                   "${build}, ${python} and ${device.index} are filled in.");
    auto* tabs = new QTabWidget;
    tabs->addTab(runForm(request), tr("Run"));
    tabs->addTab(buildForm(), tr("Build"));
    tabs->addTab(page({m_tables.environment, hint(tr("For the build, the tests and benchmarks."))}),
                 tr("Environment"));
    tabs->addTab(page({m_tables.tests, m_tables.smoke, hint(commandHint)}), tr("Commands"));
    tabs->addTab(page({m_tables.benchmarks,
                       hint(tr("The pattern captures the number in the output, as in Rate: "
                               "([0-9.]+). Leave it empty for a Google Benchmark program. ") +
                            commandHint)}),
                 tr("Benchmarks"));
    QPushButton* cancel = newButton(tr("Cancel"), "cancelOptions");
    QPushButton* save = newButton(tr("Save"), "saveOptions", "primary");
    QLabel* where =
        newLabel(tr("Kept outside the repository, on top of its shakedown.json."), "caption");
    setLayout(column({tabs, m_problem, row({where, Stretch(), cancel, save})}, {18, 10, 18, 14}));
    save->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &OptionsDialog::accept);
    resize(760, 580);
}

QWidget* OptionsDialog::runForm(const RunRequest& request) {
    QPushButton* browse = newButton(tr("Choose…"), "chooseRecipe");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Choose a recipe"), {}, tr("Recipes (*.json)"));
        if (!path.isEmpty()) {
            m_recipeFile->setText(path);
        }
    });

    m_clean->setChecked(request.clean);
    m_recipeFile->setAccessibleName(tr("Extra recipe"));
    auto* form = new QFormLayout;
    form->addRow(tr("Only tests that match"),
                 filled(m_filter, "runFilter", request.filter, tr("All. For example: Conv.*")));
    form->addRow(tr("Parallel jobs"),
                 filled(m_jobs, "jobs", countText(request.jobs), tr("What fits cores and memory")));
    form->addRow(tr("Seconds for a test with no time limit"),
                 filled(m_timeout, "timeout", countText(qCeil(request.timeout)),
                        tr("The project's default, or 25 minutes")));
    form->addRow(tr("Extra recipe"),
                 row({filled(m_recipeFile, "recipeFile", request.recipeFile, tr("None")), browse}));
    form->addRow(QString(), m_clean);
    return page({form, Stretch()});
}

QWidget* OptionsDialog::buildForm() {
    m_buildType->setObjectName("buildType");
    m_buildType->setEditable(true);
    m_buildType->addItems({"", "Debug", "Release", "RelWithDebInfo", "MinSizeRel"});
    m_buildType->setCurrentText(m_saved.buildType);
    m_buildType->lineEdit()->setPlaceholderText(tr("The project's default; Release to compare"));
    auto* form = new QFormLayout;
    form->addRow(tr("Build type"), m_buildType);
    form->addRow(tr("CMake preset"), filled(m_preset, "preset", m_saved.preset,
                                            tr("One that gives tests, if there is one")));
    form->addRow(tr("Folder of the CMake project"),
                 filled(m_source, "sourceFolder", m_saved.source, tr("The repository's top")));
    form->addRow(tr("Targets"), filled(m_targets, "targets", m_saved.buildTargets.join(' '),
                                       tr("all, and any that a test needs")));
    if (onWindows) {
        form->insertRow(0, tr("Compiler"), m_toolchain = new ToolchainPicker(m_saved.toolchain));
    }
    form->addRow(tr("Build command"),
                 filled(m_buildCommand, "buildCommand", commandText(m_saved.buildCommand),
                        tr("None: CMake builds it")));
    form->addRow(tr("Folder to build in"), workFolderField());
    if (const auto found = m_project.rememberedSetup(); found && *found != TestSetup()) {
        const QString preset =
            found->preset.isEmpty() ? QString() : tr("The preset ") + found->preset;
        form->addRow(tr("Found to give tests"), hint(preset + switchesText(found->switches)));
    }
    return page({form, m_tables.defines});
}

QLayout* OptionsDialog::workFolderField() {
    QPushButton* browse = newButton(tr("Choose…"), "chooseWorkFolder");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getExistingDirectory(this, tr("Folder to build in"));
        if (!path.isEmpty()) {
            m_workFolder->setText(QDir::toNativeSeparators(path));
        }
    });
    m_workFolder->setAccessibleName(tr("Folder to build in"));
    return row(
        {filled(m_workFolder, "workFolder", QDir::toNativeSeparators(m_project.chosenWorkFolder()),
                tr("Shakedown's own. Choose one for a shorter path or another disk")),
         browse});
}

RunRequest OptionsDialog::appliedTo(RunRequest request) const {
    request.filter = m_filter->text().trimmed();
    request.jobs = countIn(m_jobs, mostJobs);
    request.timeout = countIn(m_timeout, longestTimeout);
    request.recipeFile = m_recipeFile->text().trimmed();
    request.clean = m_clean->isChecked();
    return request;
}

void OptionsDialog::accept() {
    try {
        std::ignore = appliedTo({});
        Recipe settings = m_tables.read();
        settings.buildType = m_buildType->currentText().trimmed();
        settings.preset = m_preset->text().trimmed();
        settings.source = m_source->text().trimmed();
        settings.buildTargets =
            m_targets->text().split(QRegularExpression("[\\s,;]"), Qt::SkipEmptyParts);
        settings.toolchain = m_toolchain != nullptr ? m_toolchain->toolchain() : m_saved.toolchain;
        settings.buildCommand = QProcess::splitCommand(m_buildCommand->text());
        m_project.chooseWorkFolder(m_workFolder->text().trimmed());
        m_project.saveSettings(settings);
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

} // namespace shakedown
