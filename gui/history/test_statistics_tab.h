// History's tab of the tests that flake most often and of those that take longest.
#pragma once

#include "models/task.h"
#include "store/history.h"
#include "widgets/empty_view.h"
#include "widgets/table_view.h"

namespace shakedown {

class TestStatisticsTab : public QWidget {
    Q_OBJECT

public:
    explicit TestStatisticsTab(QString project);

    void reload();

signals:
    void testChosen(const QString& run, const std::optional<TestId>& test);
    void firstRunWanted();
    void failed(const Diagnosis& why);

private:
    void showFlaky(const std::vector<FlakyTest>& tests);
    void showSlow(const std::vector<TimedTest>& tests);

    QString m_project;
    std::vector<FlakyTest> m_flaky;
    std::vector<TimedTest> m_slow;
    TableView* m_flakyTable;
    TableView* m_slowTable;
    EmptyView* m_flakyView;
    EmptyView* m_slowView;
    Task m_loadingFlaky;
    Task m_loadingSlow;
};

} // namespace shakedown
