#include "history/history_page.h"

#include "jobs/project.h"
#include "model/text.h"
#include "store/store.h"

#include <QTimer>

namespace shakedown {
namespace {

Row rowOf(const RunSummary& run) {
    const Mark mark = markOf(run.verdict);
    const bool weakPass = run.partial && run.verdict == Verdict::Passed;
    return {
        {mark.glyph + " " + (weakPass ? tr("partial") : tr(nameOf(run.verdict))),
         weakPass ? Tone::Warn : mark.tone},
        {run.started.toString("d MMM yyyy HH:mm"), Tone::Muted, run.started},
        {run.base.isEmpty() ? run.revision : tr("%1 vs %2").arg(run.revision, run.base)},
        {run.commit.left(7), Tone::Muted},
        {run.hardware.isEmpty() ? run.target : run.hardware},
        {run.sentence + (run.partial ? tr(" (only some tests ran)") : QString()) +
         (run.grouped ? tr(" (one of several targets)") : QString())},
        {run.sentence.isEmpty() ? QString() : durationText(run.seconds), Tone::Muted, run.seconds}};
}

} // namespace

HistoryPage::HistoryPage(QString project)
    : m_project(std::move(project)), m_table(new TableView(tr("Saved runs"), "runs",
                                                           {{tr("Verdict"), 112},
                                                            {tr("When"), 146},
                                                            {tr("Branch"), 170},
                                                            {tr("Commit"), 80},
                                                            {tr("Hardware"), 210},
                                                            {tr("Result")},
                                                            {tr("Time"), 96, Qt::AlignRight}})),
      m_list(new EmptyView(m_table)) {
    m_filter->setAccessibleName(tr("Filter the runs"));
    m_filter->setPlaceholderText(tr("Filter by branch, commit or verdict"));
    m_filter->setFixedWidth(280);
    m_table->setTextElideMode(Qt::ElideMiddle); // “(software)” comes last, and must stay.
    QFrame* listBar = newFrame("bar");
    listBar->setLayout(
        row({newLabel(tr("History"), "title"),
             newLabel(tr("Click a run to open it."), "", Tone::Muted), Stretch(), m_filter},
            {16, 12, 16, 12}, 12));
    addWidget(holding(column({listBar, m_problem, m_list}, {}, 0)));

    QPushButton* back = newButton(tr("← All runs"), "allRuns");
    QFrame* runBar = newFrame("bar");
    QHBoxLayout* heading = row({back, m_title}, {16, 10, 16, 10}, 12);
    heading->setStretch(1, 1);
    runBar->setLayout(heading);
    QVBoxLayout* saved = column({runBar, m_view}, {}, 0);
    saved->setStretch(1, 1);
    addWidget(holding(saved));

    const auto open = [this](const QModelIndex& index) {
        emit runChosen(m_runs.at(m_table->rowAt(index)).id);
    };
    connect(m_table, &QTreeView::clicked, this, open);
    connect(m_table, &QTreeView::activated, this, open);
    connect(back, &QPushButton::clicked, this, &HistoryPage::showList);
    connect(m_filter, &QLineEdit::textChanged, this, &HistoryPage::applyFilter);
    connect(m_list, &EmptyView::actionChosen, this, &HistoryPage::firstRunWanted);
    connect(m_view, &RunView::savedRunChosen, this, &HistoryPage::runChosen);
    m_list->showContent();
    // Another process may be making the run that is shown.
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &HistoryPage::reopenIfFinished);
    connect(&m_view->state(), &RunState::replaced, poll, [poll] { poll->start(1000); });
    connect(&m_view->state(), &RunState::finished, poll, &QTimer::stop);
}

void HistoryPage::reopenIfFinished() {
    if (!m_opening.isRunning()) {
        m_opening.start(
            [id = m_view->state().run().id](auto&&...) { return Store(dataHome()).load(id); },
            [this](const Run& run) {
                if (run.verdict != Verdict::Running) {
                    m_view->state().replace(run);
                }
            },
            [this](const Diagnosis& failure) { m_problem->say(failure); });
    }
}

void HistoryPage::reload() {
    m_listing.start([project = m_project](auto&&...) { return Store(dataHome()).runs(project); },
                    [this](const std::vector<RunSummary>& runs) { showRuns(runs); },
                    [this](const Diagnosis& failure) { m_problem->say(failure); });
}

void HistoryPage::showList() {
    m_problem->hide();
    setCurrentIndex(0);
    reload();
}

void HistoryPage::showRuns(const std::vector<RunSummary>& runs) {
    if (runs.size() != m_runs.size()) {
        m_table->setRows({}); // New runs come first, so every row means another run now.
    }
    m_runs = runs;
    QList<Row> rows;
    std::ranges::transform(m_runs, std::back_inserter(rows), rowOf);
    m_table->setRows(rows);
    if (rows.isEmpty()) {
        m_list->showEmpty(tr("No runs yet"),
                          tr("Every run of this project is kept here, with its logs."),
                          tr("Go to Run"));
    } else {
        m_list->showContent();
    }
}

void HistoryPage::applyFilter() {
    m_table->setRowFilter([this, text = m_filter->text().trimmed()](int position) {
        const RunSummary& run = m_runs.at(position);
        return QStringList{run.revision, run.commit, run.subject, run.hardware, nameOf(run.verdict)}
            .join('\n')
            .contains(text, Qt::CaseInsensitive);
    });
}

void HistoryPage::openRun(const QString& id) {
    m_opening.start([id](auto&&...) { return Store(dataHome()).load(id); },
                    [this](const Run& run) {
                        m_title->setText(run.head ? run.head->subject : run.request.ref);
                        m_view->state().replace(run);
                        setCurrentIndex(1);
                    },
                    [this](const Diagnosis& failure) {
                        setCurrentIndex(0);
                        m_problem->say(failure);
                    });
}

} // namespace shakedown
