#include "results/targets_tab.h"

#include "model/text.h"

namespace shakedown {
namespace {

Row rowOfGrid(const GridRow& line, const QList<GridColumn>& columns) {
    const TestId& test = line.test;
    Row cells{{test.name == test.entry ? test.name : dotted({test.name, test.entry})}};
    for (qsizetype at = 0; at < columns.size(); ++at) {
        const std::optional<Status> status = line.cells[at];
        const bool over = columns[at].verdict.value_or(Verdict::Running) != Verdict::Running;
        Cell cell = status ? statusCell(*status) : Cell{over ? tr("– not run") : "…", Tone::Muted};
        // Such as a pass on a GPU that was not exercised.
        if (status == Status::Passed && columns[at].verdict == Verdict::Error) {
            cell = {tr("▲ no proof") + '\n' + columns[at].sentence, Tone::Warn};
        }
        cells << cell;
    }
    return cells << Cell{line.remark,
                         line.pattern <= GridRow::Pattern::FailsOnAll ? Tone::Bad : Tone::Muted};
}

} // namespace

TargetsTab::TargetsTab(const GroupState& group) : m_group(group) {
    m_scopes->setObjectName("gridScopes");
    m_filter->setAccessibleName(tr("Filter the grid"));
    m_filter->setPlaceholderText(tr("Name of a test"));
    m_filter->setFixedWidth(240);
    QLabel* hint = newLabel(tr("Click a result to open it."), "", Tone::Muted);
    setLayout(
        column({row({m_scopes, m_filter, hint, Stretch()}, {12, 10, 12, 0}), m_place}, {}, 6));
    connect(&group, &GroupState::changed, this, &TargetsTab::rebuild);
    connect(m_scopes, &Chips::chosen, this, [this] {
        m_userChoseScope = true;
        applyFilter();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &TargetsTab::applyFilter);
    rebuild();
}

void TargetsTab::rebuild() {
    using enum GridRow::Pattern;
    const TargetGrid& grid = m_group.grid();
    QList<Column> columns{{tr("Test"), 300}};
    for (const GridColumn& one : grid.columns) {
        columns << Column{one.title(),
                          std::max(104, fontMetrics().horizontalAdvance(one.title()) + 30)};
    }
    const bool focused = m_table != nullptr && m_table->hasFocus();
    clearLayout(m_place);
    m_table = new TableView(tr("Tests by targets"), "grid", columns << Column{tr("Pattern")});
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    QList<Row> rows;
    for (const GridRow& line : grid.rows) {
        rows << rowOfGrid(line, grid.columns);
    }
    m_table->setRows(rows);
    m_place->addWidget(m_table);
    if (focused) {
        m_table->setFocus();
    }
    connect(m_table, &TableView::cellOpened, this, &TargetsTab::choose);

    const auto count = [&grid](GridRow::Pattern pattern) {
        return std::ranges::count(grid.rows, pattern, &GridRow::pattern);
    };
    const qint64 failing = count(FailsOnSome) + count(FailsOnAll);
    m_scopes->setCount(Failing, failing);
    m_scopes->setCount(Differing, count(Differs));
    m_scopes->setCount(All, grid.rows.size());
    m_userChoseScope = m_userChoseScope && m_group.name() == m_name;
    m_name = m_group.name();
    if (!m_userChoseScope) {
        m_scopes->setCurrent(failing > 0 ? Failing : All);
    }
    applyFilter();
}

void TargetsTab::applyFilter() {
    m_table->setRowFilter([lines = m_group.grid().rows, scope = m_scopes->current(),
                           text = m_filter->text().trimmed()](int position) {
        const GridRow& line = lines[position];
        const bool inScope = scope == Failing ? line.pattern <= GridRow::Pattern::FailsOnAll
                                              : line.pattern == GridRow::Pattern::Differs;
        return (scope == All || inScope) &&
               (line.test.name + '\n' + line.test.entry).contains(text, Qt::CaseInsensitive);
    });
}

/// Outside the targets' columns, the first one on which the test fails.
void TargetsTab::choose(const QModelIndex& index) {
    const GridRow line = m_group.grid().rows.at(m_table->rowAt(index));
    qsizetype at = index.column() - 1;
    if (at < 0 || at >= line.cells.size()) {
        at = std::max<qsizetype>(line.cells.indexOf(Status::Failed), 0);
    }
    emit cellChosen(at, line.test);
}

} // namespace shakedown
