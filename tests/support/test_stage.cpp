#include "support/test_stage.h"

#include "model/verdict.h"
#include "process/files.h"
#include "process/programs.h"
#include "testing/recogniser.h"
#include "testing/selection.h"
#include "testing/test_session.h"

#include <QUuid>

#include <mutex>

namespace shakedown {

TestStage::TestStage() : m_folder(qEnvironmentVariable("SHAKEDOWN_HOME") + "/stage-XXXXXX") {}

Run TestStage::run(std::vector<Entry> entries, const RunRequest& request) {
    m_logs = path() + "/logs-" + QUuid::createUuid().toString(QUuid::Id128);
    makeFolder(m_logs);
    for (Entry& entry : entries) {
        entry.command.directory = path();
        entry.command.environment.insert(request.environment);
    }
    recogniseFrameworks(entries);
    Run run{.request = request};
    std::mutex mutex;
    const TestContext context{.logFolder = m_logs,
                              .checkout = path(),
                              .defaultTimeout = request.timeout > 0 ? request.timeout : 300,
                              .report =
                                  [&](const Event& event) {
                                      const std::scoped_lock lock(mutex);
                                      run.apply(event);
                                  },
                              .repetition = request.repetition};
    runEntries(selectEntries(std::move(entries),
                             {request, request.exclusions, {}, m_history, m_logs + "/list"}),
               {std::max(request.jobs, 1), request.gpuJobs, request.exact}, context,
               Transcript(m_logs, "tests.log", {}), m_history);
    run.apply(judge(run));
    return run;
}

QString TestStage::textOf(const LogSpan& span) const {
    return readFile(m_logs + "/" + span.file)
        .mid(span.begin, span.end == LogSpan::toEnd ? -1 : span.end - span.begin);
}

std::vector<Entry> discovered(const QStringList& cases) {
    std::vector<Entry> entries;
    for (const QString& name : cases) {
        entries.push_back({name,
                           {companionProgram("gtest_cases"),
                            {"--gtest_filter=" + name, "--gtest_also_run_disabled_tests"}},
                           {.skipPatterns = {R"(\[  SKIPPED \])"}}});
    }
    return entries;
}

QString orderOf(const Run& run) {
    QStringList names;
    for (const TestResult& test : run.tests) {
        names << test.id.name;
    }
    return names.join(' ');
}

} // namespace shakedown
