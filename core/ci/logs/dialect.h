// What a CI system itself writes into a job's log, around what the job's commands print.
#pragma once

#include "ci/consoles/line_tests.h"
#include "ci/logs/job_log.h"
#include "ci/logs/log_text.h"

namespace shakedown::cilog {

class Dialect {
public:
    Dialect() = default;
    virtual ~Dialect() = default;
    Q_DISABLE_COPY_MOVE(Dialect)

    [[nodiscard]] virtual CiProvider provider() const = 0;

    /// Whether the line gives this system away. It is asked of each line until one does.
    virtual bool recognises(const PlainLine& line) = 0;

    /// Gives `job` whatever of the line is output.
    virtual void read(const PlainLine& line, JobLog& job) = 0;

    virtual void finish(JobLog& /*job*/) {}
};

/// Without the `##[kind]` that GitHub and Azure put before some lines.
inline QStringView withoutMarker(QStringView text) {
    return consoles::leads(text, u"##[") ? text.sliced(text.indexOf(']') + 1) : text;
}

std::unique_ptr<Dialect> gitHubDialect();

/// Jenkins, GitLab, Travis, AppVeyor, Azure and CircleCI.
std::vector<std::unique_ptr<Dialect>> otherDialects();

} // namespace shakedown::cilog
