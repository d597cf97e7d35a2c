#include "results/coverage_tab.h"

#include "model/text.h"
#include "widgets/empty_view.h"
#include "widgets/source_view.h"
#include "widgets/table_view.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace shakedown {
namespace {

enum FileSection { Path, ChangedLines, Lines, Share, Points };

QString partText(const LineCount& count) {
    return tr("%1 of %2").arg(count.covered).arg(count.total);
}

Cell pointsCell(const LineCount& now, const std::optional<LineCount>& base) {
    const std::optional<double> share = now.share();
    const std::optional<double> before = base.value_or(LineCount()).share();
    if (!share || !before) {
        return {"–", Tone::Muted, 0.0};
    }
    const QString text = changeText(*share - *before).remove('%');
    return {text,
            text == "+0.0"     ? Tone::Muted
            : *share < *before ? Tone::Warn
                               : Tone::Good,
            *share - *before};
}

Row rowOfFile(const FileCoverage& file) {
    const LineCount lines = file.lines();
    const LineCount changed = file.changedLines();
    const auto missed = static_cast<double>(changed.total - changed.covered);
    const Mark mark = markOf(missed > 0 ? Status::Failed : Status::Passed);
    Cell change{{}, Tone::Plain, -1.0};
    if (lines.total == 0) {
        change = {tr("? not measured"), Tone::Warn, 0.5};
    } else if (changed.total > 0) {
        change = {mark.glyph + " " + partText(changed), mark.tone, missed};
    }
    return {{file.path},
            change,
            {lines.total > 0 ? partText(lines) : "–", Tone::Muted, lines.total},
            {shareText(lines), Tone::Plain, lines.share().value_or(-1)},
            pointsCell(lines, file.base)};
}

/// Most uncovered changes first, then the changes that were not measured, then the other changes.
std::vector<FileCoverage> filesByUrgency(const Coverage& coverage) {
    std::vector<FileCoverage> files = coverage.files;
    for (const QString& path : coverage.unmeasured) {
        files.push_back({.path = path});
    }
    std::ranges::stable_sort(files, {}, [](const FileCoverage& file) {
        return std::tuple(-file.uncoveredChanges().size(), file.lines().total > 0,
                          file.changed.isEmpty());
    });
    return files;
}

/// The first line of each stretch of uncovered lines that no covered one interrupts.
QList<int> gapsIn(const FileCoverage& file, bool onlyChanged) {
    QList<int> starts;
    qsizetype coveredBefore = -1;
    for (const int line : onlyChanged ? file.uncoveredChanges() : file.uncovered) {
        const qsizetype covered =
            std::ranges::lower_bound(file.covered, line) - file.covered.begin();
        if (std::exchange(coveredBefore, covered) != covered) {
            starts << line;
        }
    }
    return starts;
}

bool measuringFailed(const Run& run) {
    return run.error && !run.stages.empty() && run.stages.back().name == StageName::Coverage;
}

QString totalText(const Coverage& coverage) {
    const LineCount lines = coverage.lines();
    const QString text = tr("%1 of lines are covered").arg(shareText(lines));
    return coverage.base ? tr("%1 (%2 points)").arg(text, pointsCell(lines, coverage.base).text)
                         : text;
}

Cell changedVerdict(const Coverage& coverage) {
    const LineCount changed = coverage.changedLines();
    if (changed.total == 0) {
        return {coverage.changedSince.isEmpty() ? tr("Set “Compare with” to see the changed lines")
                                                : tr("No measured line has changed"),
                Tone::Muted};
    }
    const QString text = tr("%1 of %2")
                             .arg(changed.covered)
                             .arg(counted(changed.total, "1 changed line", "%1 changed lines"));
    const QString minimum = QString::number(coverage.changedMinimum * 100);
    if (coverage.failsRun()) {
        return {tr("✕ %1, below the minimum of %2%").arg(text, minimum), Tone::Bad};
    }
    if (coverage.changedMinimum > 0) {
        return {tr("✓ %1, which meets the minimum of %2%").arg(text, minimum), Tone::Good};
    }
    return {text, changed.covered < changed.total ? Tone::Warn : Tone::Good};
}

QString basisText(const Coverage& coverage, const RunRequest& request) {
    const QString& since = coverage.changedSince;
    return dotted({tr("%1 lines").arg(partText(coverage.lines())),
                   coverage.base ? tr("the base has %1").arg(partText(*coverage.base)) : QString(),
                   since.isEmpty() ? since : tr("changes since %1").arg(since),
                   request.isPartial() ? tr("only the chosen tests ran") : QString(),
                   tr("from %1").arg(coverage.source)});
}

} // namespace

CoverageTab::CoverageTab(const RunState& state)
    : m_state(state), m_total(newLabel({}, "title")), m_changed(newParagraph({}, "strong")),
      m_basis(newParagraph({}, "", Tone::Muted)),
      m_table(new TableView(tr("Coverage by file"), "coverageFiles",
                            {{tr("File")},
                             {tr("Changed lines"), 122},
                             {tr("Lines"), 104, Qt::AlignRight},
                             {tr("Covered"), 80, Qt::AlignRight},
                             {tr("Points"), 68, Qt::AlignRight}})),
      m_source(new SourceView), m_legend(newParagraph({}, "caption")),
      m_nextChange(newButton(tr("Next uncovered change"), "nextUncoveredChange")),
      m_nextLine(newButton(tr("Next uncovered line"), "nextUncoveredLine")) {
    m_total->setObjectName("coverageTotal");
    m_changed->setObjectName("coverageChanged");
    m_table->setTextElideMode(Qt::ElideLeft);
    QPushButton* options = newButton(tr("Options…"), "coverageOptions", "link");
    QHBoxLayout* basis = row({m_basis, options});
    basis->setStretch(0, 1);
    QHBoxLayout* totals = row({m_total, m_changed}, {}, 14);
    totals->setStretch(1, 1);
    QVBoxLayout* page = column({column({totals, basis}, {12, 8, 12, 0}, 0),
                                newSplitter("coverage", m_table, sourcePane(), 50)},
                               {}, 4);
    page->setStretch(1, 1);
    m_content = new EmptyView(holding(page));
    setLayout(column({m_content}));

    connect(options, &QPushButton::clicked, this, &CoverageTab::optionsWanted);
    connect(m_table, &TableView::currentRowChanged, this, &CoverageTab::showFile);
    connect(m_content, &EmptyView::actionChosen, this, [this] {
        measuringFailed(m_state.run()) ? emit optionsWanted() : emit coverageWanted();
    });
    connect(&state, &RunState::replaced, this, [this] {
        m_table->setRows({});
        m_files.clear();
    });
    connect(&state, &RunState::detailsChanged, this, &CoverageTab::refresh);
}

QWidget* CoverageTab::sourcePane() {
    m_nextChange->setShortcut(Qt::Key_F8);
    m_nextLine->setShortcut(Qt::SHIFT | Qt::Key_F8);
    for (QPushButton* next : {m_nextChange, m_nextLine}) {
        next->setToolTip(next->shortcut().toString(QKeySequence::NativeText));
        connect(next, &QPushButton::clicked, this,
                [this, next] { goToNextGap(next == m_nextChange); });
    }
    QHBoxLayout* actions = row({m_nextChange, m_nextLine, m_legend});
    actions->setStretch(2, 1);
    QVBoxLayout* pane = column({m_source, actions}, {10, 2, 12, 8}, 6);
    pane->setStretch(0, 1);
    return holding(pane);
}

void CoverageTab::refresh() {
    const Run& run = m_state.run();
    if (!run.coverage) {
        explainEmptiness();
        return;
    }
    if (!m_files.empty()) {
        return; // A run has one Coverage, and the user may be reading it.
    }
    const Coverage& coverage = *run.coverage;
    m_content->showContent();
    m_total->setText(totalText(coverage));
    const Cell changed = changedVerdict(coverage);
    m_changed->setText(changed.text);
    setTone(m_changed, changed.tone);
    m_basis->setText(basisText(coverage, run.request));
    m_nextChange->setVisible(coverage.changedLines().share().value_or(1) < 1);
    m_nextLine->setEnabled(coverage.lines().share().value_or(1) < 1);

    m_files = filesByUrgency(coverage);
    m_table->setColumnHidden(ChangedLines, coverage.changedSince.isEmpty());
    m_table->setColumnHidden(Points, !coverage.base);
    m_table->setRows(m_files, rowOfFile);
    m_table->selectFirstShown();
}

void CoverageTab::explainEmptiness() {
    const Run& run = m_state.run();
    if (m_state.isRunning()) {
        m_content->showEmpty({}, run.request.coverage
                                     ? tr("Coverage is measured after the tests.")
                                     : tr("This run does not measure coverage. Once it has ended, "
                                          "you can ask for that here."));
    } else if (measuringFailed(run)) {
        m_content->showEmpty(tr("Coverage could not be measured"),
                             run.error->summary + " " + run.error->remedy, tr("Options…"));
    } else {
        m_content->showEmpty(tr("Coverage was not measured"),
                             tr("See which lines the tests run, and which changed lines they miss. "
                                "This builds and tests a second time, with counters, or reads the "
                                "reports that Options names."),
                             run.head ? tr("Measure coverage") : QString());
    }
}

void CoverageTab::showFile(int position) {
    if (position < 0 || position >= std::ssize(m_files)) {
        m_source->showSource(m_state.run(), {}, 0);
        return;
    }
    const FileCoverage& file = m_files[position];
    const int first = gapsIn(file, true).value(0, file.changed.value(0, file.uncovered.value(0)));
    m_source->showCoverage(m_state.run(), file, first);
    m_legend->setText(file.lines().total > 0
                          ? tr("✓ ran  ✕ did not run  + changed")
                          : tr("It has changed, but holds no code that the tests build or load."));
}

void CoverageTab::goToNextGap(bool onlyChanged) {
    const QAbstractItemModel& shown = *m_table->model();
    const int start = std::max(0, m_table->currentIndex().row());
    for (int step = 0; step <= shown.rowCount(); ++step) {
        const int position = m_table->rowAt(shown.index((start + step) % shown.rowCount(), Path));
        const QList<int> gaps = gapsIn(m_files.at(position), onlyChanged);
        const auto next = std::ranges::upper_bound(gaps, step == 0 ? m_source->currentLine() : 0);
        if (next != gaps.end()) {
            m_table->selectRow(position);
            m_source->goTo(*next);
            return;
        }
    }
}

} // namespace shakedown
