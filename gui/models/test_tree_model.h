// A run's tests in groups: failures first and by cause, then skips, then passes by program.
// Results that stream in are inserted, so that the selection and scroll position stay.
#pragma once

#include "models/run_state.h"
#include "store/store.h"
#include "theme.h"

#include <QAbstractItemModel>
#include <QSet>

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
    [[nodiscard]] QModelIndex indexOf(const TestId& id) const;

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
        std::vector<std::size_t> tests; ///< Positions in the run.
    };

    void rebuild();
    void update(const std::vector<std::size_t>& positions);
    [[nodiscard]] std::optional<Heading> headingOf(const TestResult& test) const;
    [[nodiscard]] Heading failureHeadingOf(const TestResult& test) const;
    Group& groupFor(const Heading& heading, bool announce);
    [[nodiscard]] QString textAt(const QModelIndex& index) const;

    const RunState& m_state;
    TestScope m_scope = TestScope::All;
    QString m_text;
    QSet<TestId> m_fixed;
    QSet<TestId> m_stillFailing;
    QSet<TestId> m_passAnyway;
    RecentOutcomes m_recent;
    std::vector<std::unique_ptr<Group>> m_groups;
    QHash<QString, Group*> m_groupsByKey;
    std::size_t m_seen = 0; ///< Tests before this position have been placed or filtered out.
};

} // namespace shakedown
