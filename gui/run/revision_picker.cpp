#include "run/revision_picker.h"

#include "git/pull_request.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScreen>

namespace shakedown {
namespace {

Row rowOfRevision(const Revision& revision) {
    const QStringList kinds{QObject::tr("working copy"), QObject::tr("branch"),
                            QObject::tr("remote"),       QObject::tr("tag"),
                            QObject::tr("commit"),       QObject::tr("pull request")};
    const bool real = !revision.commit.isEmpty();
    const bool workingCopy = revision.kind == RevisionKind::WorkingCopy;
    return {{revision.name},
            {real || revision.kind == RevisionKind::PullRequest
                 ? kinds[static_cast<int>(revision.kind)]
                 : QString(),
             Tone::Muted},
            {workingCopy ? QObject::tr("With your uncommitted changes") : revision.subject,
             Tone::Muted},
            {real ? revision.time.toString("d MMM yyyy") : QString(), Tone::Muted}};
}

bool matches(const Revision& revision, const QString& text) {
    return revision.name.contains(text, Qt::CaseInsensitive) ||
           revision.subject.contains(text, Qt::CaseInsensitive) ||
           revision.commit.startsWith(text, Qt::CaseInsensitive);
}

/// What a name that is in no list stands for.
Revision asTyped(const QString& text) {
    if (readsAsPullRequest(text)) {
        return {.kind = RevisionKind::PullRequest,
                .ref = text,
                .name = text,
                .subject = QObject::tr("Fetched when you run")};
    }
    return {.ref = text, .name = text, .subject = QObject::tr("Use this name as typed")};
}

/// `pr/123` for the ways in which people write that: `123`, `#123`, GitLab's `!123`, `PR 123`.
QString pullRequestMeantBy(const QString& text) {
    static const QRegularExpression number(R"(^(?:[pm]r[ /]?)?[#!]?([1-9]\d{0,5})$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = number.match(text);
    return match.hasMatch() ? "pr/" + match.captured(1) : QString();
}

constexpr std::array objectNames{"branch", "mergeInto", "compareWith", "goodRevision"};

} // namespace

RevisionPicker::RevisionPicker(Role role)
    : SpanButton(objectNames.at(static_cast<std::size_t>(role))), m_role(role),
      m_table(new TableView(tr("Revisions"), "revisions",
                            {{{}, 220}, {{}, 104}, {}, {{}, 104, Qt::AlignRight}})) {
    setMaximumWidth(role == Role::MergeInto ? 160 : 240); // Long names leave room for the hardware.
    m_popup->setParent(this, Qt::Popup);
    m_search->setObjectName("revisionSearch");
    m_search->setAccessibleName(tr("Search revisions"));
    m_search->setPlaceholderText(
        tr("Search branches, tags and commits, or type a pull request's number"));
    m_search->installEventFilter(this);
    m_table->header()->hide();
    m_table->setFocusPolicy(Qt::NoFocus);
    m_mergeBase->setChecked(true);
    m_mergeBase->setToolTip(tr("Compare with the commit where the branch left this base, so that "
                               "later work on the base does not count. After a merge, that is the "
                               "commit it was merged into."));
    m_popup->setLayout(column(
        {row({m_search, m_fetch}), m_problem, m_table, row({m_mergeBase, Stretch(), m_status})},
        {8, 8, 8, 8}));
    m_mergeBase->setVisible(role == Role::Base);
    m_fetch->setVisible(role != Role::Good);
    m_popup->resize(700, 400);

    connect(this, &QPushButton::clicked, this, &RevisionPicker::open);
    connect(m_search, &QLineEdit::textChanged, this, &RevisionPicker::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { choose(m_table->currentRow()); });
    connect(m_table, &QTreeView::clicked, this, [this] { choose(m_table->currentRow()); });
    connect(m_fetch, &QPushButton::clicked, this, &RevisionPicker::fetchWanted);
    connect(m_mergeBase, &QCheckBox::toggled, this, &RevisionPicker::showChoice);
    connect(m_mergeBase, &QCheckBox::clicked, this, &RevisionPicker::chosen);
    setRevisions({});
}

void RevisionPicker::setRevisions(const std::vector<Revision>& revisions) {
    m_revisions = revisions;
    if (m_role != Role::Head) {
        std::erase_if(m_revisions, [](const Revision& one) { return one.ref.isEmpty(); });
        m_revisions.insert(m_revisions.begin(), {.name = m_noChoiceName});
    }
    setRef(m_ref);
    if (m_popup->isVisible()) {
        search();
    }
}

void RevisionPicker::follow(const Project& project) {
    connect(this, &RevisionPicker::opened, this,
            [this, project] { listRevisionsOf(project, false); });
    connect(this, &RevisionPicker::fetchWanted, this,
            [this, project] { listRevisionsOf(project, true); });
}

void RevisionPicker::listRevisionsOf(const Project& project, bool fetch) {
    m_listing.start(
        [project, fetch](const std::stop_token& stop, auto&&) {
            const Mirror mirror = project.mirror(stop);
            fetch ? mirror.fetch() : mirror.update();
            return mirror.revisions();
        },
        std::bind_front(&RevisionPicker::setRevisions, this),
        std::bind_front(&RevisionPicker::showProblem, this));
}

void RevisionPicker::setNoChoiceName(const QString& name) {
    m_noChoiceName = name;
    setRevisions(m_revisions);
}

void RevisionPicker::setRef(const QString& ref) {
    m_ref = ref;
    // A URL has no working copy; its default branch comes first.
    if (m_ref.isEmpty() && !m_revisions.empty()) {
        m_ref = m_revisions.front().ref;
    }
    showChoice();
}

Revision RevisionPicker::choice() const {
    const auto known = std::ranges::find_if(
        m_revisions, [this](const Revision& one) { return one.ref == m_ref || one.name == m_ref; });
    if (known != m_revisions.end()) {
        return *known;
    }
    return m_ref.isEmpty() ? Revision{.name = tr("Working copy")} : asTyped(m_ref);
}

bool RevisionPicker::showsPullRequest() const {
    return choice().kind == RevisionKind::PullRequest;
}

void RevisionPicker::showChoice() {
    const Revision shown = choice();
    // A pull request is fetched anew for each run, so its last commit would mislead.
    const bool plain =
        shown.kind == RevisionKind::Commit || shown.kind == RevisionKind::PullRequest;
    QString aside = plain || m_role == Role::MergeInto ? QString() : shown.shortCommit();
    if (m_role == Role::Base && !m_ref.isEmpty() && usesMergeBase()) {
        aside = tr("merge base");
    }
    static const QRegularExpression wholeId("\\A[0-9a-f]{40}\\z");
    setSpans({{shown.name.contains(wholeId) ? shown.name.left(7) : shown.name},
              {aside, Tone::Muted, Span::Style::Italic},
              {"▾"}});
}

void RevisionPicker::showFetching(const QString& status) {
    m_status->setText(status);
    m_fetch->setText(status.isEmpty() ? tr("Fetch") : tr("Cancel"));
}

void RevisionPicker::open() {
    m_problem->hide();
    m_search->clear();
    search();
    const QRect frame = m_role == Role::Good ? screen()->availableGeometry() : window()->geometry();
    const QPoint below = mapToGlobal(QPoint(0, height() + 2));
    m_popup->move(std::min(below.x(), frame.right() - m_popup->width()), below.y());
    m_popup->show();
    m_search->setFocus();
    emit opened();
}

void RevisionPicker::search() {
    const QString text = m_search->text().trimmed();
    m_matches.clear();
    std::ranges::copy_if(m_revisions, std::back_inserter(m_matches),
                         [&text](const Revision& one) { return matches(one, text); });
    // An exact name first, then names that hold the text, then subjects and ids that do.
    std::ranges::stable_sort(m_matches, {}, [&text](const Revision& one) {
        return std::pair(one.name != text, !one.name.contains(text, Qt::CaseInsensitive));
    });
    if (!text.isEmpty() && (m_matches.empty() || m_matches.front().name != text)) {
        const QString meant = pullRequestMeantBy(text);
        const auto listed = [this](const QString& name) {
            return std::ranges::count(m_matches, name, &Revision::name) > 0;
        };
        if (!meant.isEmpty() && !listed(meant) && !listed("origin/" + meant)) {
            // `pr/12` is not a search for `pr/123`, but `12` may be one for `fix-12`.
            const bool onlyDigits = text.front().isDigit();
            m_matches.insert(onlyDigits ? m_matches.end() : m_matches.begin(), asTyped(meant));
        }
        if (meant != text) {
            m_matches.push_back(asTyped(text));
        }
    }
    m_table->setRows(m_matches, rowOfRevision);
    const auto current = std::ranges::find(m_matches, m_ref, &Revision::ref);
    const bool stay = text.isEmpty() && current != m_matches.end();
    m_table->selectRow(stay ? static_cast<int>(current - m_matches.begin()) : 0);
}

void RevisionPicker::choose(int position) {
    if (position >= 0) {
        setRef(m_matches.at(position).ref);
        m_popup->hide();
        emit chosen();
    }
}

bool RevisionPicker::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QList<int> listKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (event->type() != QEvent::KeyPress || !listKeys.contains(key->key())) {
        return false;
    }
    return QCoreApplication::sendEvent(m_table, event);
}

} // namespace shakedown
