// The test stage on its own: entries are chosen, run and judged, with no repository and no build.
#pragma once

#include "model/entry.h"
#include "support/checks.h"
#include "testing/test_history.h"

#include <QTemporaryDir>

namespace shakedown {

class TestStage {
public:
    TestStage();

    /// One job unless the request asks for more. Entries start in `path()`.
    Run run(std::vector<Entry> entries, const RunRequest& request = {});

    [[nodiscard]] QString path() const { return m_folder.path(); }

    /// Of the latest run.
    [[nodiscard]] QString textOf(const LogSpan& span) const;

private:
    QTemporaryDir m_folder;
    QString m_logs;
    TestHistory m_history;
};

/// Cases of fixtures/gtest_cases.cpp, one entry each, as gtest_discover_tests declares them.
std::vector<Entry> discovered(const QStringList& cases);

/// The entries of `run`, in the order in which they reported.
QString orderOf(const Run& run);

} // namespace shakedown
