#include "history/runs_tab.h"

#include "model/text.h"

#include <QHeaderView>
#include <QShortcut>
#include <QStyledItemDelegate>

#include <algorithm>

namespace shakedown {
namespace {

enum RunSection { Hardware = 4, Baseline = 7, Tick };

/// “(software)” comes last, and must stay. A sentence cut so could lose its “no”.
class KeepsEnd : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideMiddle;
    }
};

Cell baselineCell(const RunSummary& run, const QStringList& pinnedTargets) {
    if (run.pinned) {
        return {tr("★ baseline")};
    }
    const bool comparable = run.verdict != Verdict::Running && pinnedTargets.contains(run.target);
    return {comparable ? tr("Compare\nCompare this run with its target's baseline") : QString(),
            Tone::Accent};
}

Cell tickCell(bool ticked) {
    return ticked ? Cell{tr("☑\nTicked for comparing"), Tone::Accent}
                  : Cell{tr("☐\nTick two runs to compare them"), Tone::Muted};
}

Row rowOfRun(const PastRun& past, const QStringList& pinnedTargets) {
    const RunSummary& run = past.summary;
    const bool withBase = !run.base.isEmpty() && past.mergedInto.isEmpty();
    return {
        verdictCell(run),
        {run.started.toString("d MMM yyyy HH:mm"), Tone::Muted, run.started},
        {withBase ? tr("%1 vs %2").arg(revisionText(past), run.base) : revisionText(past)},
        {past.shortCommit(), Tone::Muted},
        {run.hardware.isEmpty() ? run.target : run.hardware},
        {(past.hasUncommittedChanges() && !run.sentence.isEmpty() ? tr("With uncommitted changes: ")
                                                                  : QString()) +
         run.sentence + (run.partial ? tr(" (only some tests ran)") : QString()) +
         (run.grouped ? tr(" (one of several targets)") : QString())},
        {run.sentence.isEmpty() ? QString() : durationText(run.seconds), Tone::Muted, run.seconds},
        baselineCell(run, pinnedTargets),
        tickCell(false)};
}

} // namespace

RunListing listingOf(std::vector<PastRun> runs) {
    QStringList pinnedTargets;
    for (const PastRun& run : runs) {
        if (run.summary.pinned) {
            pinnedTargets << run.summary.target;
        }
    }
    RunListing listing{.grid = commitGridOf(runs)};
    for (const PastRun& run : runs) {
        listing.rows << rowOfRun(run, pinnedTargets);
    }
    listing.runs = std::move(runs);
    return listing;
}

RunsTab::RunsTab()
    : m_list(new TableView(tr("Saved runs"), "runs",
                           {{tr("Verdict"), 112},
                            {tr("When"), 140},
                            {tr("Branch"), 160},
                            {tr("Commit"), 88},
                            {tr("Hardware"), 170},
                            {tr("Result")},
                            {tr("Time"), 88, Qt::AlignRight},
                            {tr("Baseline"), 92},
                            {tr("Pick"), 46, Qt::AlignHCenter}})) {
    m_filter->setObjectName("historyFilter");
    m_filter->setAccessibleName(tr("Filter the runs"));
    m_filter->setPlaceholderText(tr("Filter by branch, commit or verdict"));
    m_filter->setFixedWidth(280);
    m_list->setItemDelegateForColumn(Hardware, new KeepsEnd(m_list));
    m_list->header()->moveSection(Tick, 0);
    newGrid();
    const QMargins margins(12, 8, 12, 0);
    QWidget* above =
        holding(column({row({newLabel(tr("Commits by target"), "strong"),
                             newLabel(tr("Click a result to open its run."), "", Tone::Muted),
                             Stretch(), m_filter},
                            margins),
                        m_gridHolder},
                       {}, 2));
    QWidget* below = holding(
        column({row({newLabel(tr("Runs"), "strong"),
                     newLabel(tr("Click one to open it, or tick two (Space) to compare them."), "",
                              Tone::Muted),
                     Stretch(), m_compare},
                    margins),
                m_list},
               {}, 2));
    QSplitter* splitter = newSplitter("historyRuns", above, below, 44);
    splitter->setOrientation(Qt::Vertical);
    m_content = new EmptyView(splitter);
    m_content->showContent();
    setLayout(column({m_content}));
    showTicks();

    connect(m_list, &TableView::cellOpened, this, &RunsTab::choose);
    auto* space = new QShortcut(Qt::Key_Space, m_list);
    space->setContext(Qt::WidgetShortcut);
    connect(space, &QShortcut::activated, this, [this] { toggleTick(m_list->currentRow()); });
    connect(m_compare, &QPushButton::clicked, this, &RunsTab::compareTicked);
    connect(m_filter, &QLineEdit::textChanged, this, &RunsTab::applyFilter);
    connect(m_content, &EmptyView::actionChosen, this, &RunsTab::firstRunWanted);
}

void RunsTab::newGrid() {
    const QStringList& targets = m_listing.grid.targets;
    QList<Column> columns{
        {tr("Commit"), 88}, {tr("Branch"), 210}, {tr("Subject"), targets.size() > 3 ? 200 : 0}};
    for (const QString& target : targets) {
        columns << Column{target, 176};
    }
    if (m_grid != nullptr) {
        m_grid->setRowFilter({});
    }
    clearLayout(m_gridHolder);
    m_grid = new TableView(tr("Commits by target"), "commitGrid", columns);
    m_grid->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_grid->setAllColumnsShowFocus(false);
    m_gridHolder->addWidget(m_grid);
    m_grid->ensurePolished();   // Before its first row sets the height of all.
    if (isAncestorOf(m_grid)) { // The first one is in its place already.
        setTabOrder(m_filter, m_grid);
    }
    connect(m_grid, &TableView::cellOpened, this, [this](const QModelIndex& index) {
        const QString id = m_listing.grid.rows.at(m_grid->rowAt(index)).opens.value(index.column());
        if (!id.isEmpty()) {
            emit runChosen(id);
        }
    });
}

void RunsTab::showListing(const RunListing& listing) {
    if (listing.runs.size() != m_listing.runs.size() ||
        listing.grid.rows.size() != m_listing.grid.rows.size()) {
        m_list->setRows({}); // New runs come first, so every row means another run now.
        m_grid->setRows({});
    }
    const bool sameTargets = listing.grid.targets == m_listing.grid.targets;
    m_listing = listing;
    if (!sameTargets) {
        newGrid();
    }
    m_grid->setRows(m_listing.grid.rows, &CommitRow::cells);
    showTicks();
    if (!m_filter->text().isEmpty()) {
        applyFilter();
    }
    if (m_listing.runs.empty()) {
        m_content->showEmpty(tr("No runs yet"),
                             tr("Every run of this project is kept here, with its logs. Files of "
                                "benchmark results can be dropped here too."),
                             tr("Go to Run"));
    } else {
        m_content->showContent();
    }
}

void RunsTab::choose(const QModelIndex& index) {
    const int position = m_list->rowAt(index);
    const RunSummary& run = m_listing.runs.at(position).summary;
    if (index.column() == Tick) {
        toggleTick(position);
    } else if (index.column() == Baseline && !run.pinned && !index.data().toString().isEmpty()) {
        emit comparisonChosen({}, run.id);
    } else {
        emit runChosen(run.id);
    }
}

void RunsTab::toggleTick(int position) {
    if (position < 0) {
        return;
    }
    if (const QString& id = m_listing.runs.at(position).summary.id; !m_ticked.removeOne(id)) {
        m_ticked = m_ticked.mid(m_ticked.size() - 1) << id;
    }
    m_list->selectRow(position);
    showTicks();
}

void RunsTab::showTicks() {
    QList<Row> rows = m_listing.rows;
    for (qsizetype position = 0; position < rows.size(); ++position) {
        if (m_ticked.contains(m_listing.runs[position].summary.id)) {
            rows[position][Tick] = tickCell(true);
        }
    }
    m_list->setRows(rows);
    m_compare->setEnabled(m_ticked.size() == 2);
}

/// The older commit is the base, or else the earlier run.
void RunsTab::compareTicked() {
    std::vector<const PastRun*> pair;
    for (const PastRun& run : m_listing.runs) {
        if (m_ticked.contains(run.summary.id)) {
            pair.push_back(&run);
        }
    }
    std::ranges::stable_sort(pair, std::greater(), &PastRun::order);
    if (pair.size() == 2) {
        emit comparisonChosen(pair.back()->summary.id, pair.front()->summary.id);
    }
}

bool RunsTab::matches(std::size_t position) const {
    const PastRun& past = m_listing.runs.at(position);
    const RunSummary& run = past.summary;
    return QStringList{revisionText(past),
                       past.shortCommit(),
                       run.commit,
                       run.subject,
                       run.hardware,
                       run.target,
                       verdictCell(run).text,
                       run.pinned ? tr("baseline") : ""}
        .join('\n')
        .contains(m_filter->text().trimmed(), Qt::CaseInsensitive);
}

void RunsTab::applyFilter() {
    m_list->setRowFilter([this](int position) { return matches(position); });
    m_grid->setRowFilter([this](int position) {
        return std::ranges::any_of(m_listing.grid.rows.at(position).runs,
                                   std::bind_front(&RunsTab::matches, this));
    });
}

} // namespace shakedown
