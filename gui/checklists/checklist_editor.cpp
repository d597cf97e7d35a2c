#include "checklists/checklist_editor.h"

#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "checklists/check_list_form.h"
#include "checklists/matrix_form.h"
#include "model/error.h"
#include "options/fields.h"
#include "process/files.h"
#include "widgets/notice.h"
#include "widgets/questions.h"

#include <QDir>
#include <QFileDialog>
#include <QShortcut>
#include <QTabWidget>

namespace shakedown {
namespace {

/// As much of it as a checklist can be. Empty if it is no readable file.
std::optional<QByteArray> checklistBytesAt(const QString& path) {
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    return file.read(qa::mostFileBytes + 1);
}

/// A Checklist does not hold the `$schema` by which other editors check its file.
QByteArray withSchemaOf(const QByteArray& file, QByteArray text) {
    static const QRegularExpression schema(
        R"re((?:^|[{,])\s*("\$schema"\s*:\s*"(?:[^"\\]|\\.)*"))re",
        QRegularExpression::MultilineOption);
    const QString member = schema.match(QString::fromUtf8(file)).captured(1);
    return member.isEmpty() ? text : text.insert(1, "\n  " + member.toUtf8() + ',');
}

QLabel* labelForField(const QString& text, QWidget* field) {
    field->setAccessibleName(text);
    QLabel* label = newLabel(text);
    label->setBuddy(field);
    return label;
}

} // namespace

ChecklistEditor::ChecklistEditor(const qa::Checklist& checklist, QString path, QWidget* parent,
                                 QString checkout)
    : QDialog(parent), m_original(checklist), m_path(std::move(path)),
      m_checkout(std::move(checkout)) {
    setObjectName("checklistEditor");
    m_path = QDir::cleanPath(QFileInfo(m_path).absoluteFilePath());
    m_checks = new CheckListForm(checklist.checks);
    m_matrix = new MatrixForm(checklist.matrix);
    m_tabs = new QTabWidget;
    m_tabs->setAccessibleName(tr("Parts of the checklist"));
    m_tabs->addTab(m_checks, tr("Checks"));
    m_tabs->addTab(m_matrix, tr("Matrix"));
    m_notice = new Notice(Tone::Bad);
    m_notice->setObjectName("checklistProblem");
    m_pathEdit = filled(new QLineEdit, "checklistPath", QDir::toNativeSeparators(m_path), {});
    m_pathHint = newParagraph({}, "", Tone::Warn);
    m_pathHint->setObjectName("checklistPathHint");
    m_commitHint = formHint(tr("This file is in the repository. Until you commit it, rounds and "
                               "their reports say “with uncommitted changes”."));
    m_commitHint->setObjectName("checklistCommitHint");
    QPushButton* browseButton = newButton(tr("Browse…"), "browseChecklist");
    QPushButton* cancel = newButton(tr("Cancel"), "cancelChecklist");
    QPushButton* saveButton = newButton(tr("Save"), "saveChecklist", "primary");
    QVBoxLayout* page = column({topFields(), m_tabs, m_notice, m_pathHint, m_commitHint,
                                row({labelForField(tr("Save to"), m_pathEdit), m_pathEdit,
                                     browseButton, cancel, saveButton})},
                               {18, 14, 18, 14});
    page->setStretch(1, 1);
    setLayout(page);
    connect(m_pathEdit, &QLineEdit::textChanged, this, &ChecklistEditor::followPath);
    connect(m_pathEdit, &QLineEdit::returnPressed, this, &ChecklistEditor::accept);
    connect(browseButton, &QPushButton::clicked, this, &ChecklistEditor::browse);
    connect(cancel, &QPushButton::clicked, this, &ChecklistEditor::reject);
    connect(saveButton, &QPushButton::clicked, this, &ChecklistEditor::accept);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this,
            &ChecklistEditor::accept);
    recogniseFile();
    followPath();
    setWindowTitle(m_opened ? tr("Edit checklist") : tr("New checklist"));
    resize(1040, 640);
    m_name->setFocus();
}

QLayout* ChecklistEditor::topFields() {
    m_name = filled(new QLineEdit, "checklistName", m_original.name, tr("Such as: Release 2.4"));
    m_package = filled(new QLineEdit, "checklistPackage", m_original.package, tr("If any"));
    m_version = filled(new QLineEdit, "checklistVersion", m_original.version, tr("If known"));
    m_package->setMaximumWidth(170);
    m_version->setMaximumWidth(110);
    m_environment = new QComboBox;
    m_environment->setObjectName("checklistEnvironment");
    m_environment->addItems({tr("As the entry needs"), tr("Always venv"), tr("Always conda")});
    m_environment->setCurrentIndex(static_cast<int>(m_original.environment));
    return row({labelForField(tr("Name"), m_name), m_name, labelForField(tr("Package"), m_package),
                m_package, labelForField(tr("Version"), m_version), m_version,
                labelForField(tr("Environment"), m_environment), m_environment});
}

void ChecklistEditor::recogniseFile() {
    const std::optional<QByteArray> bytes = checklistBytesAt(m_path);
    try {
        if (bytes && qa::parseChecklist(*bytes, m_path) == m_original) {
            m_opened = bytes;
        }
    } catch (const Error&) {
        m_opened.reset(); // Another file, then, which saving asks about.
    }
}

void ChecklistEditor::browse() {
    auto* dialog =
        new QFileDialog(this, tr("Save the checklist to"), chosenPath(), tr("Checklists (*.json)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // Saving asks.
    dialog->setDefaultSuffix("checklist.json");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { m_pathEdit->setText(QDir::toNativeSeparators(path)); });
    dialog->open();
}

QString ChecklistEditor::chosenPath() const {
    if (m_pathEdit->text() == QDir::toNativeSeparators(m_path)) {
        return m_path;
    }
    QString typed = QDir::fromNativeSeparators(typedPath(m_pathEdit->text()));
    if (typed.startsWith("~/")) {
        typed.replace(0, 1, QDir::homePath());
    }
    return QDir::cleanPath(QFileInfo(m_path).dir().filePath(typed));
}

void ChecklistEditor::followPath() {
    QStringList hints;
    if (m_opened && qa::hasComments(*m_opened)) {
        hints << tr("This file has comments. Saving a change leaves them out.");
    }
    if (!qa::isChecklistName(chosenPath())) {
        hints << tr("A project lists only files named checklist.json or *.checklist.json.");
    }
    showText(m_pathHint, hints.join(' '));
    m_commitHint->setVisible(!m_checkout.isEmpty() &&
                             chosenPath().startsWith(QDir::cleanPath(m_checkout) + '/'));
    m_matrix->setFolder(QFileInfo(chosenPath()).absolutePath());
}

qa::Checklist ChecklistEditor::draft() {
    qa::Checklist checklist;
    checklist.name = m_name->text().simplified();
    checklist.package = m_package->text().trimmed();
    checklist.version = m_version->text().trimmed();
    checklist.environment = static_cast<qa::EnvironmentKind>(m_environment->currentIndex());
    QWidget* reading = m_matrix;
    try {
        checklist.matrix = m_matrix->matrix();
        reading = m_checks;
        checklist.checks = m_checks->checks();
    } catch (const Error&) {
        m_tabs->setCurrentWidget(reading);
        throw;
    }
    return checklist;
}

void ChecklistEditor::requireValid(const qa::Checklist& checklist, const QString& fileName) {
    if (checklist.name.isEmpty()) {
        m_name->setFocus();
        refuse(tr("Give the checklist a name."));
    }
    // It is read back with one more part each time, so that the part at fault can be shown.
    qa::Checklist part = checklist;
    part.matrix = {};
    part.checks.clear();
    QWidget* reading = m_checks;
    try {
        for (const qa::Check& check : checklist.checks) {
            part.checks << check;
            qa::parseChecklist(qa::checklistText(part), fileName);
        }
        reading = checklist.checks.isEmpty() ? reading : m_matrix;
        if (const auto* written = std::get_if<qa::WrittenMatrix>(&checklist.matrix)) {
            qa::entriesOf(*written, fileName);
        }
        qa::parseChecklist(qa::checklistText(checklist), fileName);
    } catch (const Error&) {
        m_tabs->setCurrentWidget(reading);
        if (reading == m_checks) {
            m_checks->choose(part.checks.size() - 1);
        }
        throw;
    }
    if (const QList<qa::MatrixEntry> entries = m_matrix->knownEntries(); !entries.isEmpty()) {
        qa::chosenEntries(checklist, entries, {});
    }
}

void ChecklistEditor::accept() {
    try {
        m_notice->say({});
        save();
    } catch (const Error& error) {
        m_notice->say(error.diagnosis());
    }
}

void ChecklistEditor::save() {
    const QString path = chosenPath();
    const QFileInfo file(path);
    if (file.exists() && !file.isFile()) {
        m_pathEdit->setFocus();
        refuse(tr("Give the path of a file, such as release.checklist.json."));
    }
    const qa::Checklist checklist = draft();
    requireValid(checklist, file.fileName());
    // Without a change, the file's own layout and comments stay.
    const QByteArray content =
        m_opened && checklist == m_original
            ? *m_opened
            : withSchemaOf(m_opened.value_or(QByteArray()), qa::checklistText(checklist));
    const bool isOpened = m_opened && path == m_path;
    if (!file.exists() || (isOpened && checklistBytesAt(path) == m_opened)) {
        write(path, content);
        return;
    }
    const QString question =
        isOpened ? tr("%1 has changed since it was opened. Replace it, and lose those changes?")
                 : tr("%1 already exists. Replace it?");
    confirm(this, question.arg(QDir::toNativeSeparators(path)), tr("Replace"),
            [this, path, content] { write(path, content); });
}

void ChecklistEditor::write(const QString& path, const QByteArray& content) {
    try {
        if (checklistBytesAt(path) != content) {
            writeFile(path, content);
        }
    } catch (const Error& error) {
        m_notice->say(error.diagnosis());
        return;
    }
    emit saved(path);
    QDialog::accept();
}

void ChecklistEditor::reject() {
    bool isEdited = true;
    try {
        isEdited = draft() != m_original;
    } catch (const Error&) {
        isEdited = true; // Only an edit makes a field unreadable.
    }
    if (isEdited) {
        confirm(this, tr("Discard your changes to this checklist?"), tr("Discard"),
                [this] { QDialog::reject(); });
    } else {
        QDialog::reject();
    }
}

} // namespace shakedown
