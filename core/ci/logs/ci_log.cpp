// Reads a console log: tells its jobs apart, and the CI system that wrote each.
#include "ci/logs/dialect.h"
#include "model/text.h"

#include <QFileInfo>

namespace shakedown {
namespace cilog {
namespace {

class JobReader {
public:
    JobReader(QString column, Allowance& allowance)
        : m_column(std::move(column)), m_job(allowance), m_dialects(otherDialects()) {
        m_dialects.insert(m_dialects.begin(), gitHubDialect());
    }

    [[nodiscard]] const QString& column() const { return m_column; }

    void read(const PlainLine& line) {
        for (auto one = m_dialects.begin(); !m_dialect && one != m_dialects.end(); ++one) {
            m_dialect = (*one)->recognises(line) ? one->get() : nullptr;
        }
        if (m_dialect) {
            m_dialect->read(line, m_job);
        } else {
            m_job.read(withoutMarker(line.text));
        }
    }

    CiEvidence finish() {
        CiReport& report = m_job.report();
        if (m_dialect) {
            report.provider = m_dialect->provider();
            m_dialect->finish(m_job);
        }
        report.job = report.job.isEmpty() ? m_column : report.job;
        return m_job.finish();
    }

private:
    QString m_column;
    JobLog m_job;
    std::vector<std::unique_ptr<Dialect>> m_dialects;
    Dialect* m_dialect = nullptr;
};

} // namespace
} // namespace cilog

bool CiEvidence::showsFailure() const {
    return jobFailed || !report.failedStep.isEmpty() || !errors.empty() ||
           std::ranges::any_of(tests, &SeenTest::failed);
}

std::vector<CiEvidence> readCiLog(const QString& path, const std::stop_token& stop,
                                  const ProgressSink& progress) {
    constexpr std::size_t mostJobs = 500;
    std::vector<CiEvidence> jobs;
    cilog::Allowance allowance;
    auto reader = std::make_unique<cilog::JobReader>(QString(), allowance);
    bool full = false;
    cilog::readPlainLines(path, stop, progress, [&](const cilog::PlainLine& line) {
        if (!full && !line.job.isEmpty() && line.job != reader->column()) {
            full = jobs.size() + 1 == mostJobs;
            if (!full) {
                // What comes before gh's first line is a fragment, or the user's own words.
                if (CiEvidence job = reader->finish();
                    !reader->column().isEmpty() || job.showsFailure()) {
                    jobs.push_back(std::move(job));
                }
                reader = std::make_unique<cilog::JobReader>(line.job.toString(), allowance);
            }
        }
        if (!full) {
            reader->read(line);
        }
    });
    jobs.push_back(reader->finish());
    for (CiEvidence& job : jobs) {
        job.report.source = QFileInfo(path).fileName();
        if (full) {
            job.problems << Diagnosis{
                "log-limit", tr("Only the first %1 jobs of the log were read").arg(mostJobs)};
        }
    }
    return jobs;
}

} // namespace shakedown
