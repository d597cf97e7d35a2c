#include "options/benchmark_list.h"

#include "model/error.h"
#include "options/benchmark_choices.h"
#include "options/fields.h"
#include "options/recipe_tables.h"

#include <QProcess>

#include <algorithm>

namespace shakedown {
namespace {

QStringList namesIn(const QString& text) {
    QStringList names;
    for (const QString& name : text.split(',')) {
        names << name.trimmed();
    }
    names.removeAll(QString());
    return names;
}

} // namespace

BenchmarkList::BenchmarkList(const std::vector<RecipeBenchmark>& benchmarks) {
    setObjectName("benchmarkPrograms");
    m_list->setObjectName("benchmarkList");
    m_list->setAccessibleName(tr("Benchmark programs"));
    m_list->setFixedWidth(190);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* addButton = newButton(tr("Add"), "addBenchmark", "link");
    QPushButton* remove = newButton(tr("Remove"), "removeBenchmark", "link");
    m_pages->addWidget(holding(
        column({formHint(tr(
                    "In a CMake project, Google Benchmark, Catch2, QtTest and NVBench programs are "
                    "found by themselves. Add any other command to compare its time and memory, a "
                    "number that it prints, or a table.")),
                Stretch()})));
    m_pages->addWidget(editor());
    setLayout(column({row({newLabel(tr("Programs"), "strong"), Stretch(), addButton, remove}),
                      row({m_list, m_pages}, {}, 14)},
                     {}, 3));
    connect(m_list, &QListWidget::currentRowChanged, this, &BenchmarkList::showChosen);
    connect(addButton, &QPushButton::clicked, this, [this] {
        add({.format = BenchmarkFormat::Command});
        m_name->setFocus();
    });
    connect(remove, &QPushButton::clicked, this, &BenchmarkList::removeChosen);
    for (const RecipeBenchmark& benchmark : benchmarks) {
        add(benchmark);
    }
    m_list->setCurrentRow(0);
}

QLineEdit* BenchmarkList::field(const char* name, const QString& title, const QString& hint,
                                const std::function<void(Draft&, const QString&)>& store) {
    QLineEdit* edit = filled(new QLineEdit, name, {}, hint);
    edit->setAccessibleName(title);
    connect(edit, &QLineEdit::textEdited, this, [this, store](const QString& text) {
        store(chosen(), text);
        fitToChosen();
    });
    return edit;
}

void BenchmarkList::addFields() {
    using Text = const QString&;
    m_name = field("benchmarkName", tr("Name"), {},
                   [](Draft& draft, Text text) { draft.benchmark.name = text.trimmed(); });
    m_threshold = field("benchmarkThreshold", tr("Threshold, %"), "2",
                        [](Draft& draft, Text text) { draft.threshold = text; });
    m_command = field("benchmarkCommand", tr("Command"), {}, [](Draft& draft, Text text) {
        draft.benchmark.command = QProcess::splitCommand(text);
    });
    m_pattern =
        field("benchmarkPattern", tr("Pattern"), "Rate: ([0-9.]+)", [](Draft& draft, Text text) {
            draft.benchmark.format = BenchmarkFormat::Pattern;
            draft.benchmark.pattern = text;
        });
    m_output =
        field("benchmarkOutput", tr("File"), tr("The one it writes. Empty if it prints them"),
              [](Draft& draft, Text text) { draft.benchmark.output = text.trimmed(); });
    m_values = field("benchmarkValues", tr("Values"), tr("To compare: p50, p99"),
                     [](Draft& draft, Text text) { draft.benchmark.values = namesIn(text); });
    m_keys = field("benchmarkKeys", tr("Keys"), tr("To name a row: model, batch"),
                   [](Draft& draft, Text text) { draft.benchmark.keys = namesIn(text); });
    m_unit = field("benchmarkUnit", tr("Unit"), tr("ms, images/s"),
                   [](Draft& draft, Text text) { draft.benchmark.unit = text.trimmed(); });
}

QWidget* BenchmarkList::editor() {
    addFields();
    m_format->setObjectName("benchmarkFormat");
    for (const FormatChoice& choice : formatChoices()) {
        m_format->addItem(choice.title, nameOf(choice.format));
    }
    m_better->setObjectName("benchmarkBetter");
    m_better->setAccessibleName(tr("Better"));
    m_better->addItems({tr("Lower is better"), tr("Higher is better")});
    connect(m_format, &QComboBox::currentIndexChanged, this, [this](int index) {
        RecipeBenchmark& benchmark = chosen().benchmark;
        if (const BenchmarkFormat format = formatChoices()[index].format;
            format != formatOf(benchmark)) {
            benchmark.format = format;
        }
        fitToChosen();
    });
    connect(m_better, &QComboBox::currentIndexChanged, this, [this](int index) {
        chosen().benchmark.better = index == 0 ? Better::Lower : Better::Higher;
    });
    m_threshold->setFixedWidth(64);
    m_form->setContentsMargins({});
    m_form->addRow(tr("Name"), row({m_name, newLabel(tr("Threshold, %")), m_threshold}));
    m_form->addRow(tr("Measure"), m_format);
    m_form->addRow(tr("Command"), m_command);
    m_form->addRow(tr("Pattern"), m_pattern);
    m_form->addRow(tr("File"), m_output);
    m_form->addRow(tr("Values"), m_columnsRow = row({m_values, newLabel(tr("Keys")), m_keys}));
    m_form->addRow(tr("Unit"), m_unitRow = row({m_unit, m_better}));
    m_hint = formHint({});
    return holding(column({m_form, m_hint, Stretch()}));
}

void BenchmarkList::add(const RecipeBenchmark& benchmark) {
    m_drafts.push_back({benchmark});
    m_list->addItem(titleOf(benchmark));
    m_list->setCurrentRow(m_list->count() - 1);
}

void BenchmarkList::removeChosen() {
    if (const int index = m_list->currentRow(); index >= 0) {
        m_list->setCurrentRow(-1);
        delete m_list->takeItem(index);
        m_drafts.erase(m_drafts.begin() + index);
        m_list->setCurrentRow(std::min(index, m_list->count() - 1));
    }
}

void BenchmarkList::showChosen() {
    m_pages->setCurrentIndex(m_list->currentRow() < 0 ? 0 : 1);
    if (m_list->currentRow() < 0) {
        return;
    }
    const auto& [benchmark, threshold] = chosen();
    m_name->setText(benchmark.name);
    m_threshold->setText(threshold.value_or(thresholdText(benchmark.threshold)));
    m_command->setText(commandText(benchmark.command));
    m_pattern->setText(benchmark.pattern);
    m_output->setText(benchmark.output);
    m_values->setText(benchmark.values.join(", "));
    m_keys->setText(benchmark.keys.join(", "));
    m_unit->setText(benchmark.unit);
    m_better->setCurrentIndex(benchmark.better == Better::Lower ? 0 : 1);
    m_format->setCurrentIndex(m_format->findData(nameOf(formatOf(benchmark))));
    fitToChosen();
}

void BenchmarkList::fitToChosen() {
    const RecipeBenchmark& benchmark = chosen().benchmark;
    const FormatChoice choice = formatChoices()[m_format->currentIndex()];
    m_list->currentItem()->setText(titleOf(benchmark));
    m_command->setPlaceholderText(choice.example);
    m_hint->setText(choice.hint);
    m_form->setRowVisible(m_pattern, choice.format == BenchmarkFormat::Pattern);
    m_form->setRowVisible(m_output, picksNumbers(benchmark));
    m_form->setRowVisible(m_columnsRow, picksNumbers(benchmark));
    m_form->setRowVisible(m_unitRow, takesUnit(benchmark));
}

std::vector<RecipeBenchmark> BenchmarkList::benchmarks() {
    std::vector<RecipeBenchmark> all;
    for (int i = 0; i < m_list->count(); ++i) {
        auto [benchmark, threshold] = m_drafts[i];
        if (benchmark.name.isEmpty() && benchmark.command.isEmpty() &&
            benchmark.pattern.isEmpty()) {
            continue;
        }
        try {
            if (threshold) {
                benchmark.threshold = thresholdIn(*threshold, titleOf(benchmark));
            }
            all.push_back(completed(benchmark));
        } catch (const Error&) {
            m_list->setCurrentRow(i);
            throw;
        }
    }
    return all;
}

} // namespace shakedown
