// A run's tests in groups: failures first and by cause, then skips, then passes by program.
// Results that stream in are inserted, so that the selection and scroll position stay. A large
// group has rows for its first tests only, as a tree view lays out all that it is given.
#pragma once

#include "models/run_state.h"
#include "store/store.h"
#include "theme.h"

#include <QAbstractItemModel>
#include <QSet>
#include <QStringMatcher>

namespace shakedown {

enum class TestScope { Failed, Fixed, Skipped, All };

class TestTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Section { Name, Recent, Time, SectionCount };

    struct Heading {
        int rank = 0;
        QString title;
        QString badge; ///< "new", "also on main".
        Tone badgeTone = Tone::Muted;

        bool operator==(const Heading&) const = default;
    };

    TestTreeModel(const RunState& state, QObject* parent);

    void setFilter(TestScope scope, const QString& text);
    void setRecentOutcomes(RecentOutcomes outcomes);

    /// Null for a group's row.
    [[nodiscard]] const TestResult* testAt(const QModelIndex& index) const;
    /// Of the group that `index` is or is in.
    [[nodiscard]] Heading headingAt(const QModelIndex& index) const;
    [[nodiscard]] QList<Status> recentAt(const QModelIndex& index) const;
    /// Also those that have no row yet.
    [[nodiscard]] qsizetype testCountIn(const QModelIndex& group) const;

    /// Gives the test a row if it has none. Invalid if the filter leaves it out.
    QModelIndex reveal(const TestId& id);
    void showMoreOf(const QModelIndex& group);

    /// Within each group. Any other column than Name and Time means the order of running.
    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] QModelIndex index(int row, int column,
                                    const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    struct Group {
        Heading heading;
        int row = 0;
        std::vector<std::size_t> tests; ///< Positions in the run. Only those with rows are sorted.
        int rows = 0;
    };

    /// What many tests share, and is slow to look up for each.
    struct Program {
        QString title;
        QStringList labels;
        Group* passes = nullptr;
    };

    void rebuild();
    void update(const std::vector<std::size_t>& positions);
    void learnPrograms();
    void forgetPrograms();
    /// Null if the filter leaves it out.
    Group* groupOf(std::size_t position, bool announce);
    [[nodiscard]] bool matchesText(const TestResult& test, const Program& program) const;
    /// Empty for a plain pass.
    [[nodiscard]] std::optional<std::pair<TestScope, Heading>>
    standingOf(const TestResult& test) const;
    [[nodiscard]] Heading failureHeadingOf(const TestResult& test) const;
    Group& groupFor(const Heading& heading, bool announce);
    void numberGroupsFrom(int row);
    void growRows(Group& group, int rows, bool announce);
    [[nodiscard]] QString textAt(const QModelIndex& index) const;

    const RunState& m_state;
    TestScope m_scope = TestScope::All;
    QString m_text;
    QStringMatcher m_matcher;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    QSet<TestId> m_fixed;
    QSet<TestId> m_stillFailing;
    QSet<TestId> m_passAnyway;
    QSet<TestId> m_failInExperiments;
    RecentOutcomes m_recent;
    std::vector<Program> m_programs;
    QHash<QString, int> m_programsByKey;
    std::vector<int> m_programOf; ///< By a test's position.
    std::vector<std::unique_ptr<Group>> m_groups;
    QHash<QString, Group*> m_groupsByKey;
    std::size_t m_seen = 0; ///< Tests before this position have been placed or filtered out.
};

} // namespace shakedown
