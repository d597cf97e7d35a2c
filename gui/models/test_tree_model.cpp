#include "models/test_tree_model.h"

#include "model/text.h"
#include "models/table_model.h"
#include "testing/frameworks.h"

#include <algorithm>

namespace shakedown {
namespace {

/// The heading of a test that passed. Entries of one case each are listed under their program.
QString programOf(const TestId& test, const EntryRecord& entry) {
    if (runsOneCase(entry.framework, entry.command)) {
        return entry.command.program.mid(entry.command.program.lastIndexOf('/') + 1);
    }
    return test.entry == test.name ? tr("Passed") : test.entry;
}

} // namespace

TestTreeModel::TestTreeModel(const RunState& state, QObject* parent)
    : QAbstractItemModel(parent), m_state(state) {
    connect(&state, &RunState::testsRearranged, this, &TestTreeModel::rebuild);
    connect(&state, &RunState::testsChanged, this, &TestTreeModel::update);
}

void TestTreeModel::setFilter(TestScope scope, const QString& text) {
    if (scope != m_scope || text != m_text) {
        m_scope = scope;
        m_text = text;
        rebuild();
    }
}

void TestTreeModel::setRecentOutcomes(RecentOutcomes outcomes) {
    m_recent = std::move(outcomes);
    for (const auto& group : m_groups) {
        const QModelIndex parent = index(group->row, 0);
        emit dataChanged(index(0, Recent, parent), index(rowCount(parent) - 1, Recent, parent));
    }
}

TestTreeModel::Heading TestTreeModel::failureHeadingOf(const TestResult& test) const {
    const Run& run = m_state.run();
    const Cause* cause = run.causeOf(test.id);
    QString title =
        test.status == Status::Failed ? titleOf(test.reason) : tr("Fails in an experiment");
    title = cause != nullptr ? cause->title : title;
    const TestFinding* finding = run.findingOf(test.id);
    const Origin origin =
        finding != nullptr ? finding->origin.value_or(Origin::Unexplained) : Origin::Unexplained;
    if (origin != Origin::Unexplained) {
        const bool old = origin == Origin::AlreadyFailing;
        return {old ? 1 : 0, title, tr(nameOf(origin)), old ? Tone::Muted : Tone::Bad};
    }
    if (!run.changes || !run.base || test.status != Status::Failed) {
        return {0, title};
    }
    return m_stillFailing.contains(test.id)
               ? Heading{1, title, tr("also on %1").arg(run.base->name)}
               : Heading{0, title, tr("new"), Tone::Bad};
}

std::optional<TestTreeModel::Heading> TestTreeModel::headingOf(const TestResult& test) const {
    const Run& run = m_state.run();
    TestScope scope = TestScope::All;
    const EntryRecord entry = run.entries.value(test.id.entry);
    Heading heading;
    const TestFinding* finding = run.findingOf(test.id);
    if (test.status == Status::Failed || (finding != nullptr && finding->sawFailure())) {
        scope = TestScope::Failed;
        heading = failureHeadingOf(test);
    } else if (test.status == Status::Skipped) {
        scope = TestScope::Skipped;
        heading = {4, test.reason == Reason::NotStarted ? tr("Not reached") : titleOf(test.reason)};
    } else if (m_fixed.contains(test.id)) {
        scope = TestScope::Fixed;
        heading = {2, tr("Failed on the base"), tr("fixed"), Tone::Good};
    } else if (m_passAnyway.contains(test.id)) {
        heading = {3, tr("Passed with the devices hidden too"), tr("needs no GPU"), Tone::Warn};
    } else if (!test.caveat.isEmpty()) {
        heading = {3, tr("Passed"), tr("with a caveat"), Tone::Warn};
    } else if (m_scope == TestScope::All) {
        heading = {5, programOf(test.id, entry)};
    }
    const bool matches = test.id.name.contains(m_text, Qt::CaseInsensitive) ||
                         test.id.entry.contains(m_text, Qt::CaseInsensitive) ||
                         entry.labels.contains(m_text, Qt::CaseInsensitive) ||
                         (test.gpu && titleOf(*test.gpu) == m_text.toLower());
    if (!matches || (m_scope != TestScope::All && m_scope != scope)) {
        return std::nullopt;
    }
    return heading;
}

TestTreeModel::Group& TestTreeModel::groupFor(const Heading& heading, bool announce) {
    Group*& group = m_groupsByKey[QString::number(heading.rank) + heading.title + heading.badge];
    if (group != nullptr) {
        return *group;
    }
    const auto rank = [](const std::unique_ptr<Group>& one) {
        return one->heading.rank;
    };
    const auto place = std::ranges::upper_bound(m_groups, heading.rank, {}, rank);
    const int row = static_cast<int>(place - m_groups.begin());
    if (announce) {
        beginInsertRows({}, row, row);
    }
    group = m_groups.insert(place, std::make_unique<Group>(Group{heading}))->get();
    for (int later = row; later < rowCount(); ++later) {
        m_groups[later]->row = later;
    }
    if (announce) {
        endInsertRows();
    }
    return *group;
}

void TestTreeModel::rebuild() {
    const Run& run = m_state.run();
    const TestChanges changes = run.changes.value_or(TestChanges());
    beginResetModel();
    m_fixed = {changes.fixed.begin(), changes.fixed.end()};
    m_stillFailing = {changes.stillFailing.begin(), changes.stillFailing.end()};
    const QList<TestId> passAnyway = run.control.value_or(ControlResult()).passAnyway;
    m_passAnyway = {passAnyway.begin(), passAnyway.end()};
    m_groups.clear();
    m_groupsByKey.clear();
    for (m_seen = 0; m_seen < run.tests.size(); ++m_seen) {
        if (const auto heading = headingOf(run.tests[m_seen])) {
            groupFor(*heading, false).tests.push_back(m_seen);
        }
    }
    endResetModel();
}

void TestTreeModel::update(const std::vector<std::size_t>& positions) {
    // A second result for one test is rare: a repeat, or an entry that failed after its case
    // passed.
    if (std::ranges::min(positions) < m_seen) {
        rebuild();
        return;
    }
    const Run& run = m_state.run();
    QHash<Group*, std::vector<std::size_t>> arrivals;
    for (; m_seen < run.tests.size(); ++m_seen) {
        if (const auto heading = headingOf(run.tests[m_seen])) {
            arrivals[&groupFor(*heading, true)].push_back(m_seen);
        }
    }
    for (const auto& [group, tests] : arrivals.asKeyValueRange()) {
        const QModelIndex parent = index(group->row, 0);
        const int first = rowCount(parent);
        beginInsertRows(parent, first, first + static_cast<int>(tests.size()) - 1);
        group->tests.insert(group->tests.end(), tests.begin(), tests.end());
        endInsertRows();
        emit dataChanged(parent, parent);
    }
}

const TestResult* TestTreeModel::testAt(const QModelIndex& index) const {
    const auto* group = static_cast<const Group*>(index.internalPointer());
    const std::vector<TestResult>& tests = m_state.run().tests;
    // The run changes just before the model hears of it.
    if (group == nullptr || group->tests[index.row()] >= tests.size()) {
        return nullptr;
    }
    return &tests[group->tests[index.row()]];
}

TestTreeModel::Heading TestTreeModel::headingAt(const QModelIndex& index) const {
    return m_groups[(index.parent().isValid() ? index.parent() : index).row()]->heading;
}

QList<Status> TestTreeModel::recentAt(const QModelIndex& index) const {
    const TestResult* test = testAt(index);
    return test != nullptr ? m_recent.value(test->id) : QList<Status>();
}

QModelIndex TestTreeModel::indexOf(const TestId& id) const {
    const std::size_t position = m_state.run().testIndex.value(id, m_seen);
    for (const auto& group : m_groups) {
        const auto found = std::ranges::lower_bound(group->tests, position);
        if (found != group->tests.end() && *found == position) {
            return createIndex(static_cast<int>(found - group->tests.begin()), 0, group.get());
        }
    }
    return {};
}

QModelIndex TestTreeModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, parent.isValid() ? m_groups[parent.row()].get() : nullptr);
}

QModelIndex TestTreeModel::parent(const QModelIndex& child) const {
    const auto* group = static_cast<const Group*>(child.internalPointer());
    return group != nullptr ? createIndex(group->row, 0, nullptr) : QModelIndex();
}

int TestTreeModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(m_groups.size());
    }
    const bool isGroup = parent.internalPointer() == nullptr && parent.column() == 0;
    return isGroup ? static_cast<int>(m_groups[parent.row()]->tests.size()) : 0;
}

int TestTreeModel::columnCount(const QModelIndex& /*parent*/) const {
    return SectionCount;
}

QString TestTreeModel::textAt(const QModelIndex& index) const {
    const TestResult* test = testAt(index);
    if (test == nullptr) {
        return index.column() == Name ? headingAt(index).title : QString();
    }
    if (index.column() == Name) {
        return test->id.name;
    }
    if (index.column() == Time) {
        return test->output.file.isEmpty() ? tr("not started") : durationText(test->seconds);
    }
    const QList<Status> recent = recentAt(index);
    if (recent.isEmpty()) {
        return {};
    }
    return counted(recent.size(), "Failed in %2 of 1 run", "Failed in %2 of the last %1 runs")
        .arg(recent.count(Status::Failed));
}

QVariant TestTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return textAt(index);
    case Qt::ToolTipRole:
        return plainTip(textAt(index));
    case Qt::AccessibleDescriptionRole:
        return headingAt(index).title + " " + headingAt(index).badge;
    default:
        return {};
    }
}

QVariant TestTreeModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return ((section == Time ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    }
    const QStringList titles{tr("Grouped by cause"), tr("Last 10 runs"), tr("Time")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace shakedown
