#include "ci/job_list.h"

#include "model/text.h"
#include "options/fields.h"

namespace shakedown {

JobList::JobList()
    : m_table(new TableView(tr("Jobs"), "ciJobs", {{tr("Job")}, {tr("Where"), 100}})) {
    m_search->setAccessibleName(tr("Find a job"));
    m_table->setTextElideMode(Qt::ElideMiddle); // The entries of a matrix differ at the end.
    m_search->setClearButtonEnabled(true);
    setLayout(column(
        {row({filled(m_search, "findJob", {}, tr("Find a job"))}, {12, 10, 12, 0}), m_table}));
    connect(m_search, &QLineEdit::textChanged, this, &JobList::filter);
    connect(m_table, &TableView::currentRowChanged, this, [this](int position) {
        if (position >= 0) {
            emit chosen(m_jobs.at(position).id);
        }
    });
}

void JobList::setJobs(std::vector<JobPlan> jobs, const QStringList& likely, bool offerRecipe) {
    m_table->setRows({});
    m_jobs = std::move(jobs);
    std::ranges::stable_partition(m_jobs, &JobPlan::runsHere);
    const auto others = std::ranges::stable_partition(
        m_jobs, [&likely](const JobPlan& job) { return likely.contains(job.id); });
    if (offerRecipe) {
        m_jobs.insert(others.begin(), {.name = tr("Build as on the Run page")});
    }
    QList<Row> rows;
    for (const JobPlan& job : m_jobs) {
        const bool named = likely.contains(job.id);
        const Tone usual = job.runsHere() ? Tone::Plain : Tone::Muted;
        rows << Row{{(named ? "✕ " : "") + job.name, named ? Tone::Bad : usual},
                    job.runsHere() ? Cell{job.file.section('/', -1), Tone::Muted}
                                   : Cell{tr("for %1").arg(job.otherSystem), Tone::Warn}};
    }
    m_table->setRows(rows);
    m_search->clear();
}

void JobList::select(const QString& id) {
    if (const auto found = std::ranges::find(m_jobs, id, &JobPlan::id); found != m_jobs.end()) {
        m_search->clear();
        m_table->selectRow(static_cast<int>(found - m_jobs.begin()));
    }
}

void JobList::filter() {
    m_table->setRowFilter([this,
                           words = m_search->text().split(' ', Qt::SkipEmptyParts)](int position) {
        const JobPlan& job = m_jobs.at(position);
        const QString text = dotted({job.id, job.name, job.workflow, job.runner, job.otherSystem});
        return std::ranges::all_of(words, [&text](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive);
        });
    });
}

} // namespace shakedown
