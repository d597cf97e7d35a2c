#include "setup/choice_form.h"

#include "options/recipe_tables.h"

#include <QProcess>
#include <QTabWidget>

namespace shakedown {

ChoiceForm::ChoiceForm(const Project& project, ChoiceEdit edit, QWidget* parent)
    : SetupForm(project, tr("Dependency"), parent), m_edit(std::move(edit)),
      m_when(new ConditionField(m_edit.variant.when)),
      m_dependencyWhen(new ConditionField(m_edit.known.when)),
      m_requirements(new RequirementTable(tr("This choice needs"), m_edit.variant.requirements)) {
    auto* tabs = new QTabWidget;
    tabs->addTab(originPage(), tr("Where it comes from"));
    tabs->addTab(projectPage(), tr("How the project uses it"));
    setContent(column({tabs}));
    connect(m_origin, &QComboBox::currentIndexChanged, this, &ChoiceForm::showFieldsOfOrigin);
    showFieldsOfOrigin();
    resize(820, 520);
}

QWidget* ChoiceForm::originPage() {
    const DependencyChoice& was = m_edit.variant;
    m_origin->setObjectName("choiceOrigin");
    m_origin->addItems({tr("A prebuilt archive"), tr("A folder on this machine"),
                        tr("Built from a git repository"), tr("Built from an archive of sources"),
                        tr("The system's own")});
    const QMap<ChoiceKind, Origin> origins{
        {ChoiceKind::Prebuilt, Prebuilt},
        {ChoiceKind::Folder, Folder},
        {ChoiceKind::Source, was.git.isEmpty() ? SourceArchive : Git}};
    m_origin->setCurrentIndex(origins.value(was.kind, System));
    QStringList steps;
    std::ranges::transform(was.build, std::back_inserter(steps), commandText);
    m_commands->setPlainText(steps.join('\n'));
    m_commands->setPlaceholderText(
        tr("Empty for CMake. Else one a line, installing into ${prefix}"));
    m_commands->setTabChangesFocus(true);
    m_dependency->setReadOnly(!m_edit.dependency.isEmpty());
    m_rows->addRow(tr("Dependency"),
                   filled(m_dependency, "dependencyName", m_edit.dependency, tr("Such as llvm")));
    m_rows->addRow(tr("Comes from"), m_origin);
    m_rows->addRow(tr("Name of this choice"), filled(m_choice, "choiceName", m_edit.choice, {}));
    m_rows->addRow(tr("URL or folder"),
                   filled(m_place, "choicePlace", was.url + was.path + was.git, {}));
    m_rows->addRow(tr("SHA-256"),
                   filled(m_sha256, "choiceSha256", was.sha256, tr("That of the first download")));
    m_rows->addRow(tr("Branch, tag or commit"),
                   filled(m_ref, "choiceRef", was.ref, tr("The default branch")));
    m_rows->addRow(tr("Subfolder"),
                   filled(m_subfolder, "choiceSubfolder", was.subfolder, tr("The top")));
    m_rows->addRow(tr("Single program"),
                   filled(m_file, "choiceFile", was.file,
                          tr("If it is no archive, its place, such as bin/bazel")));
    m_rows->addRow(tr("CMake options"),
                   filled(m_options, "choiceOptions", pairsText(was.options), tr("NAME=VALUE")));
    m_rows->addRow(tr("Commands"), m_commands);
    m_rows->addRow({}, ticked(m_native, "choiceNative", was.native));
    m_rows->addRow({}, ticked(m_submodules, "choiceSubmodules", was.submodules));
    m_rows->addRow(tr("Only for"), m_when);
    return formPage({m_rows});
}

QWidget* ChoiceForm::projectPage() {
    const DependencyChoice& was = m_edit.variant;
    auto* rows = new QFormLayout;
    rows->addRow(tr("Defines"), filled(m_defines, "choiceDefines", pairsText(was.defines),
                                       "LLVM_DIR=${root}/lib/cmake/llvm"));
    rows->addRow(tr("Variables"), filled(m_variables, "choiceVariables", pairsText(was.environment),
                                         "LLVM_HOME=${root}"));
    rows->addRow(tr("Built after"), filled(m_after, "dependencyAfter", m_edit.known.after.join(' '),
                                           tr("Other dependencies that its source build needs")));
    rows->addRow(tr("Needed at all on"), m_dependencyWhen);
    return formPage(
        {rows, formHint(tr("Its root always leads CMAKE_PREFIX_PATH, PATH and the library path.")),
         m_requirements});
}

void ChoiceForm::showFieldsOfOrigin() {
    const int origin = m_origin->currentIndex();
    const bool byUrl = origin == Prebuilt || origin == SourceArchive;
    const bool built = origin == Git || origin == SourceArchive;
    const QList<std::pair<QWidget*, bool>> shown{
        {m_place, origin != System},  {m_sha256, byUrl},
        {m_ref, origin == Git},       {m_subfolder, byUrl || built},
        {m_file, origin == Prebuilt}, {m_options, built},
        {m_commands, built},          {m_native, built},
        {m_submodules, origin == Git}};
    for (const auto& [field, applies] : shown) {
        m_rows->setRowVisible(field, applies);
        field->setEnabled(applies);
    }
    m_choice->setPlaceholderText(
        QStringList{"prebuilt", "folder", "source", "source", "system"}.at(origin));
}

QString ChoiceForm::choiceName() const {
    const QString typed = m_choice->text().trimmed();
    return typed.isEmpty() ? m_choice->placeholderText() : typed;
}

DependencyChoice ChoiceForm::variant() {
    using Kind = ChoiceKind;
    const auto textIn = [](const QLineEdit* field) {
        return field->isEnabled() ? field->text().trimmed() : QString();
    };
    const int origin = m_origin->currentIndex();
    const QString place = typedPath(textIn(m_place));
    if (origin != System && place.isEmpty()) {
        refuse(tr("Give its URL or folder."));
    }
    DependencyChoice choice{
        .kind =
            std::array{Kind::Prebuilt, Kind::Folder, Kind::Source, Kind::Source, Kind::System}.at(
                origin),
        .when = m_when->condition(),
        .url = m_sha256->isEnabled() ? place : QString(),
        .sha256 = textIn(m_sha256),
        .file = textIn(m_file),
        .path = origin == Folder ? place : QString(),
        .git = origin == Git ? place : QString(),
        .ref = textIn(m_ref),
        .subfolder = textIn(m_subfolder),
        .options = variablesIn(textIn(m_options)),
        .native = m_native->isEnabled() && m_native->isChecked(),
        .submodules = origin != Git || m_submodules->isChecked(),
        .defines = variablesIn(m_defines->text()),
        .environment = variablesIn(m_variables->text()),
        .requirements = m_requirements->requirements()};
    for (const QString& line : m_commands->toPlainText().split('\n')) {
        if (m_commands->isEnabled() && !line.trimmed().isEmpty()) {
            choice.build << QProcess::splitCommand(line);
        }
    }
    return choice;
}

void ChoiceForm::writeTo(Recipe& own) {
    if (dependencyName().isEmpty()) {
        refuse(tr("Give the dependency a name."));
    }
    const DependencyChoice made = variant();
    Dependency& dependency = own.dependencies[dependencyName()];
    QList<DependencyChoice> variants =
        m_edit.known.choices.value(choiceName(), dependency.choices.value(choiceName()));
    const bool edited = choiceName() == m_edit.choice;
    const auto same = std::ranges::find_if(variants, [&](const DependencyChoice& other) {
        return other.when == (edited ? m_edit.variant.when : made.when);
    });
    if (same != variants.end()) {
        *same = made;
    } else {
        // The first that applies counts, so one for all cases goes last.
        variants.insert(made.when == Condition() ? variants.size() : 0, made);
    }
    dependency.choices[choiceName()] = variants;
    dependency.after = m_after->text().split(QRegularExpression("[\\s,]"), Qt::SkipEmptyParts);
    dependency.when = m_dependencyWhen->condition();
    if (m_edit.known.use.isEmpty() && dependency.use.isEmpty()) {
        dependency.use << (m_edit.known.choices.isEmpty() ? choiceName()
                                                          : m_edit.known.choices.firstKey());
    }
}

} // namespace shakedown
