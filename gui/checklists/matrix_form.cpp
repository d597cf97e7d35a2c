#include "checklists/matrix_form.h"

#include "checklist/matrix.h"
#include "checklists/entry_table.h"
#include "checklists/pattern_table.h"
#include "model/error.h"
#include "model/text.h"
#include "options/fields.h"
#include "options/recipe_tables.h"
#include "widgets/notice.h"
#include "widgets/questions.h"

#include <QDir>
#include <QListWidget>
#include <QProcess>
#include <QRegularExpression>
#include <QStackedWidget>

namespace shakedown {
namespace {

QString axisValuesText(QStringList values) {
    for (QString& value : values) {
        if (value.isEmpty() || value != value.trimmed() || value.contains(',') ||
            value.contains('"')) {
            value = '"' + value.replace('"', "\"\"") + '"';
        }
    }
    return values.join(", ");
}

QStringList axisValuesIn(const QString& text) {
    static const QRegularExpression item(R"re("((?:[^"]|"")*+)"(?=\s*(?:,|\z))|[^,\s][^,]*)re");
    QStringList values;
    for (const auto& match : item.globalMatch(text)) {
        values << (match.hasCaptured(1) ? match.captured(1).replace("\"\"", "\"")
                                        : match.captured().trimmed());
    }
    return values;
}

QList<qa::MatrixEntry> entriesInMatrixFile(const QString& folder, const QString& name) {
    if (name.isEmpty()) {
        refuse(tr("Choose a file."));
    }
    QFile file(QDir(folder).filePath(name));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) {
        refuse(tr("There is no readable file %1.").arg(QDir::toNativeSeparators(file.fileName())));
    }
    return qa::entriesOf(qa::parseMatrix(file.read(qa::mostFileBytes + 1), name), name);
}

} // namespace

MatrixForm::MatrixForm(qa::MatrixSource matrix)
    : m_original(std::move(matrix)), m_kind(new QComboBox) {
    if (const auto* written = std::get_if<qa::WrittenMatrix>(&m_original)) {
        m_written = *written;
    }
    m_refresh.setSingleShot(true);
    m_refresh.setInterval(80);
    m_kind->setObjectName("matrixKind");
    m_kind->setAccessibleName(tr("Kind of matrix"));
    m_kind->addItems({tr("No matrix"), tr("Axes"), tr("A list of entries"), tr("A file"),
                      tr("A generator command")});
    auto* pages = new QStackedWidget;
    pages->addWidget(holding(column(
        {formHint(tr("The checks run once, on the CPU of whichever machine runs the checklist.")),
         Stretch()})));
    for (QWidget* page : {axesPage(), entriesPage(), filePage(), generatorPage()}) {
        pages->addWidget(page);
    }
    setLayout(row({column({row({m_kind, Stretch()}), pages}), previewPane()}, {0, 12, 0, 0}, 14));
    connect(&m_refresh, &QTimer::timeout, this, &MatrixForm::showPreview);
    connect(m_kind, &QComboBox::currentIndexChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &MatrixForm::showPreview);
    m_kind->setCurrentIndex(static_cast<int>(originalKind()));
}

MatrixForm::Kind MatrixForm::originalKind() const {
    if (std::holds_alternative<qa::WrittenMatrix>(m_original)) {
        return m_written.axes.isEmpty() ? Kind::Entries : Kind::Axes;
    }
    if (std::holds_alternative<qa::MatrixFile>(m_original)) {
        return Kind::File;
    }
    return std::holds_alternative<qa::MatrixGenerator>(m_original) ? Kind::Generator : Kind::None;
}

void MatrixForm::follow(const QAbstractItemModel* model) {
    connect(model, &QAbstractItemModel::dataChanged, this, [this] { m_refresh.start(); });
    connect(model, &QAbstractItemModel::rowsRemoved, this, [this] { m_refresh.start(); });
}

QWidget* MatrixForm::axesPage() {
    m_axes = new FormTable(tr("Axes"), "matrixAxes",
                           {{tr("Field"), 140}, {tr("Values, such as 3.10, 3.11")}});
    for (const qa::Axis& axis : m_written.axes) {
        m_axes->addRow({axis.field, axisValuesText(axis.values)});
    }
    m_exclude = newPatternTable(tr("Exclude"), "matrixExclude", m_written.exclude);
    m_include = new EntryTable(tr("Include"), "matrixInclude",
                               m_written.axes.isEmpty() ? QList<Variables>() : m_written.include);
    follow(m_axes->model());
    follow(m_exclude->model());
    follow(m_include->model());
    QHBoxLayout* top = row({m_axes, m_exclude}, {}, 14);
    top->setStretch(0, 6);
    top->setStretch(1, 5);
    QVBoxLayout* page =
        column({top, m_include,
                formHint(tr("A row of Include adds its fields to each combination that it agrees "
                            "with, or else is an entry of its own."))});
    page->setStretch(0, 1);
    page->setStretch(1, 1);
    return holding(page);
}

QWidget* MatrixForm::entriesPage() {
    m_entries = new EntryTable(tr("Entries"), "matrixEntries",
                               m_written.axes.isEmpty() ? m_written.include : QList<Variables>());
    follow(m_entries->model());
    return holding(column({m_entries, formHint(tr("Each field reaches commands as MATRIX_<FIELD>, "
                                                  "and as ${matrix.field}."))}));
}

QWidget* MatrixForm::filePage() {
    const auto* file = std::get_if<qa::MatrixFile>(&m_original);
    m_file = filled(new QLineEdit, "matrixFile", file != nullptr ? file->path : QString(),
                    "build-matrix.json");
    m_file->setAccessibleName(tr("Matrix file"));
    QPushButton* browse = newButton(tr("Browse…"), "browseMatrix");
    connect(m_file, &QLineEdit::textChanged, this, [this] { m_refresh.start(); });
    connect(browse, &QPushButton::clicked, this, [this] {
        const auto show = [this](const QString& path) {
            m_file->setText(QDir(m_folder).relativeFilePath(path));
        };
        askForFile(this, tr("Matrix file"), show, m_folder, tr("JSON (*.json)"));
    });
    return holding(column({row({m_file, browse}),
                           formHint(tr("A path from the checklist's folder. The file holds a list "
                                       "of entries, or axes, include and exclude.")),
                           Stretch()}));
}

QWidget* MatrixForm::generatorPage() {
    const auto* generator = std::get_if<qa::MatrixGenerator>(&m_original);
    m_generator = filled(new QLineEdit, "matrixGenerator",
                         generator != nullptr ? commandText(generator->command) : QString(),
                         "${python} tools/matrix.py --channel nightly");
    m_generator->setAccessibleName(tr("Generator command"));
    return holding(column({m_generator,
                           formHint(tr("It runs in the checklist's folder, without a shell, and "
                                       "prints the matrix as JSON.")),
                           Stretch()}));
}

QWidget* MatrixForm::previewPane() {
    m_count = newParagraph({}, "strong");
    m_count->setObjectName("matrixCount");
    m_problem = new Notice(Tone::Warn);
    m_problem->setObjectName("matrixProblem");
    m_names = new QListWidget;
    m_names->setObjectName("matrixPreview");
    m_names->setAccessibleName(tr("Entries of the matrix"));
    m_names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_names->setTextElideMode(Qt::ElideMiddle);
    QWidget* pane = holding(column({m_count, m_problem, m_names}));
    pane->setFixedWidth(240);
    return pane;
}

void MatrixForm::setFolder(const QString& folder) {
    m_folder = folder;
    showPreview();
}

qa::MatrixSource MatrixForm::matrix() {
    // Each takes in a cell that is still being edited.
    std::ignore = m_axes->rows();
    std::ignore = m_exclude->rows();
    m_include->settle();
    m_entries->settle();
    return settledMatrix();
}

qa::MatrixSource MatrixForm::settledMatrix() const {
    qa::WrittenMatrix written;
    switch (static_cast<Kind>(m_kind->currentIndex())) {
    case Kind::None:
        return {};
    case Kind::File:
        return qa::MatrixFile{typedPath(m_file->text()).replace('\\', '/')};
    case Kind::Generator:
        if (const auto* generator = std::get_if<qa::MatrixGenerator>(&m_original);
            generator != nullptr && commandText(generator->command) == m_generator->text()) {
            return m_original;
        }
        return qa::MatrixGenerator{QProcess::splitCommand(m_generator->text())};
    case Kind::Entries:
        written.include = m_entries->entries();
        break;
    case Kind::Axes:
        for (const QStringList& cells : m_axes->settledRows()) {
            written.axes << qa::Axis{cells[0].trimmed(), axisValuesIn(cells[1])};
        }
        written.include = m_include->entries();
        written.exclude = patternsIn(m_exclude->settledRows(), m_written.exclude);
        break;
    }
    return written;
}

QList<qa::MatrixEntry> MatrixForm::previewedEntries() const {
    const qa::MatrixSource source = settledMatrix();
    if (const auto* written = std::get_if<qa::WrittenMatrix>(&source)) {
        return qa::entriesOf(*written, tr("this checklist"));
    }
    if (const auto* file = std::get_if<qa::MatrixFile>(&source)) {
        return entriesInMatrixFile(m_folder, file->path);
    }
    QList<qa::MatrixEntry> entries;
    if (std::holds_alternative<std::monostate>(source)) {
        entries << qa::soleEntry();
    }
    return entries;
}

QList<qa::MatrixEntry> MatrixForm::knownEntries() const {
    try {
        return previewedEntries();
    } catch (const Error&) {
        return {}; // The preview says why.
    }
}

void MatrixForm::showPreview() {
    m_names->clear();
    m_problem->say({});
    try {
        const QList<qa::MatrixEntry> entries = previewedEntries();
        for (const qa::MatrixEntry& entry : entries) {
            m_names->addItem(entry.name);
        }
        m_count->setText(entries.isEmpty() ? tr("Entries are known once the checklist runs")
                                           : counted(entries.size(), "1 entry", "%1 entries"));
    } catch (const Error& error) {
        m_count->setText(tr("No entries"));
        m_problem->say(error.diagnosis());
    }
}

} // namespace shakedown
