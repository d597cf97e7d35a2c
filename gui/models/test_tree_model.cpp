#include "models/test_tree_model.h"

#include "model/text.h"
#include "models/table_model.h"
#include "testing/frameworks.h"

#include <algorithm>

namespace shakedown {
namespace {

constexpr int firstRows = 500;

/// Even an empty set hashes the name, which adds up over a large run.
bool isAmong(const QSet<TestId>& ids, const TestResult& test) {
    return !ids.isEmpty() && ids.contains(test.id);
}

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
    connect(&state, &RunState::testsRenumbered, this, &TestTreeModel::forgetPrograms);
    connect(&state, &RunState::finished, this, [this] {
        if (m_sortColumn >= 0) { // What streamed in was only added at the end.
            rebuild();
        }
    });
    connect(&state, &RunState::testsRearranged, this, &TestTreeModel::rebuild);
    connect(&state, &RunState::testsChanged, this, &TestTreeModel::update);
}

void TestTreeModel::setFilter(TestScope scope, const QString& text) {
    if (scope != m_scope || text != m_text) {
        m_scope = scope;
        m_text = text;
        m_matcher = QStringMatcher(text, Qt::CaseInsensitive);
        rebuild();
    }
}

void TestTreeModel::sort(int column, Qt::SortOrder order) {
    m_sortColumn = column == Name || column == Time ? column : -1;
    m_sortOrder = order;
    rebuild();
}

void TestTreeModel::setRecentOutcomes(RecentOutcomes outcomes) {
    m_recent = std::move(outcomes);
    if (rowCount() > 0) { // TestTree repaints all, which is quicker than a signal a group.
        emit dataChanged(index(0, Name), index(rowCount() - 1, Recent));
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

std::optional<std::pair<TestScope, TestTreeModel::Heading>>
TestTreeModel::standingOf(const TestResult& test) const {
    if (test.status == Status::Failed || isAmong(m_failInExperiments, test)) {
        return std::pair(TestScope::Failed, failureHeadingOf(test));
    }
    if (test.status == Status::Skipped) {
        const bool unreached = test.reason == Reason::NotStarted;
        return std::pair(TestScope::Skipped,
                         Heading{4, unreached ? tr("Not reached") : titleOf(test.reason)});
    }
    if (isAmong(m_fixed, test)) {
        return std::pair(TestScope::Fixed,
                         Heading{2, tr("Failed on the base"), tr("fixed"), Tone::Good});
    }
    if (isAmong(m_passAnyway, test)) {
        return std::pair(TestScope::All, Heading{3, tr("Passed with the devices hidden too"),
                                                 tr("needs no GPU"), Tone::Warn});
    }
    if (!test.caveat.isEmpty()) {
        return std::pair(TestScope::All, Heading{3, tr("Passed"), tr("with a caveat"), Tone::Warn});
    }
    return std::nullopt;
}

bool TestTreeModel::matchesText(const TestResult& test, const Program& program) const {
    return m_text.isEmpty() || m_matcher.indexIn(test.id.name) >= 0 ||
           (test.id.entry != test.id.name && m_matcher.indexIn(test.id.entry) >= 0) ||
           program.labels.contains(m_text, Qt::CaseInsensitive) ||
           (test.gpu && titleOf(*test.gpu).compare(m_text, Qt::CaseInsensitive) == 0);
}

TestTreeModel::Group* TestTreeModel::groupOf(std::size_t position, bool announce) {
    const TestResult& test = m_state.run().tests[position];
    Program& program = m_programs[m_programOf[position]];
    const auto standing = standingOf(test);
    if ((m_scope != TestScope::All && (!standing || standing->first != m_scope)) ||
        !matchesText(test, program)) {
        return nullptr;
    }
    if (standing) {
        return &groupFor(standing->second, announce);
    }
    if (program.passes == nullptr) {
        program.passes = &groupFor({5, program.title}, announce);
    }
    return program.passes;
}

void TestTreeModel::forgetPrograms() {
    m_programs.clear();
    m_programsByKey.clear();
    m_programOf.clear();
}

void TestTreeModel::learnPrograms() {
    const Run& run = m_state.run();
    for (std::size_t at = m_programOf.size(); at < run.tests.size(); ++at) {
        const TestId& id = run.tests[at].id;
        const TestId& before = run.tests[at > 0 ? at - 1 : 0].id;
        if (at > 0 && id.entry == before.entry && id.name != id.entry && before.name != id.entry) {
            m_programOf.push_back(m_programOf.back());
            continue;
        }
        const EntryRecord entry = run.entries.value(id.entry);
        const QString title = programOf(id, entry);
        const QString key = title + '\n' + entry.labels.join('\n');
        if (!m_programsByKey.contains(key)) {
            m_programsByKey.insert(key, static_cast<int>(m_programs.size()));
            m_programs.push_back({title, entry.labels});
        }
        m_programOf.push_back(m_programsByKey.value(key));
    }
}

TestTreeModel::Group& TestTreeModel::groupFor(const Heading& heading, bool announce) {
    Group*& group = m_groupsByKey[QString::number(heading.rank) + heading.title + heading.badge];
    if (group != nullptr) {
        return *group;
    }
    if (!announce) {
        group = m_groups.emplace_back(std::make_unique<Group>(Group{heading})).get();
        return *group;
    }
    const auto place = std::ranges::upper_bound(m_groups, heading.rank, {},
                                                [](const auto& one) { return one->heading.rank; });
    const int row = static_cast<int>(place - m_groups.begin());
    beginInsertRows({}, row, row);
    group = m_groups.insert(place, std::make_unique<Group>(Group{heading}))->get();
    numberGroupsFrom(row);
    endInsertRows();
    return *group;
}

void TestTreeModel::numberGroupsFrom(int row) {
    for (; row < std::ssize(m_groups); ++row) {
        m_groups[row]->row = row;
    }
}

void TestTreeModel::growRows(Group& group, int rows, bool announce) {
    rows = std::min(rows, static_cast<int>(group.tests.size()));
    if (rows <= group.rows) {
        return;
    }
    const std::vector<TestResult>& tests = m_state.run().tests;
    const auto precedes = [&](std::size_t left, std::size_t right) {
        const TestResult& one = tests[m_sortOrder == Qt::AscendingOrder ? left : right];
        const TestResult& other = tests[m_sortOrder == Qt::AscendingOrder ? right : left];
        return m_sortColumn == Time ? one.seconds < other.seconds : one.id.name < other.id.name;
    };
    if (m_sortColumn >= 0) {
        const auto first = group.tests.begin() + group.rows;
        const auto last = group.tests.begin() + rows;
        std::nth_element(first, last - 1, group.tests.end(), precedes);
        std::sort(first, last, precedes);
    }
    if (announce) {
        beginInsertRows(index(group.row, 0), group.rows, rows - 1);
    }
    group.rows = rows;
    if (announce) {
        endInsertRows();
    }
}

void TestTreeModel::showMoreOf(const QModelIndex& group) {
    Group& found = *m_groups[group.row()];
    growRows(found, found.rows + firstRows, true);
}

void TestTreeModel::rebuild() {
    const Run& run = m_state.run();
    const TestChanges changes = run.changes.value_or(TestChanges());
    beginResetModel();
    m_fixed = {changes.fixed.begin(), changes.fixed.end()};
    m_stillFailing = {changes.stillFailing.begin(), changes.stillFailing.end()};
    const QList<TestId> passAnyway = run.control.value_or(ControlResult()).passAnyway;
    m_passAnyway = {passAnyway.begin(), passAnyway.end()};
    m_failInExperiments.clear();
    for (const TestFinding& finding : run.findings) {
        if (finding.sawFailure()) {
            m_failInExperiments << finding.test;
        }
    }
    learnPrograms();
    for (Program& program : m_programs) {
        program.passes = nullptr;
    }
    m_groups.clear();
    m_groupsByKey.clear();
    for (m_seen = 0; m_seen < run.tests.size(); ++m_seen) {
        if (Group* group = groupOf(m_seen, false)) {
            group->tests.push_back(m_seen);
        }
    }
    std::ranges::stable_sort(m_groups, {}, [](const auto& one) { return one->heading.rank; });
    numberGroupsFrom(0);
    for (const auto& group : m_groups) {
        growRows(*group, firstRows, false);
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
    learnPrograms();
    QSet<Group*> grown;
    for (; m_seen < m_state.run().tests.size(); ++m_seen) {
        if (Group* group = groupOf(m_seen, true)) {
            group->tests.push_back(m_seen);
            grown << group;
        }
    }
    for (Group* group : std::as_const(grown)) {
        growRows(*group, firstRows, true);
    }
    if (!grown.isEmpty()) {
        emit dataChanged(index(0, Name), index(rowCount() - 1, Time));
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

qsizetype TestTreeModel::testCountIn(const QModelIndex& group) const {
    return std::ssize(m_groups[group.row()]->tests);
}

QModelIndex TestTreeModel::reveal(const TestId& id) {
    const std::size_t position = m_state.run().testIndex.value(id, m_seen);
    for (const auto& group : m_groups) {
        const auto found = std::ranges::find(group->tests, position);
        if (found == group->tests.end()) {
            continue;
        }
        const int row = std::min(static_cast<int>(found - group->tests.begin()), group->rows);
        if (row == group->rows) { // Out of its turn, as the tests before it may be very many.
            beginInsertRows(index(group->row, 0), row, row);
            std::rotate(group->tests.begin() + row, found, found + 1);
            ++group->rows;
            endInsertRows();
        }
        return createIndex(row, 0, group.get());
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
    return isGroup ? m_groups[parent.row()]->rows : 0;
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
