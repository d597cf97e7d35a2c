#include "jobs/revisions.h"

#include "git/lookups.h"
#include "git/merging.h"
#include "git/pull_request.h"
#include "model/error.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown {
namespace {

void refresh(const Mirror& mirror) {
    if (mirror.source().remote) {
        mirror.fetch(); // A URL has no other state that "the branch" could mean.
    } else {
        mirror.update();
    }
}

/// `main` for both `main` and `origin/main`. Empty for what is not a branch.
QString branchOf(const Revision& revision) {
    if (revision.kind == RevisionKind::RemoteBranch) {
        return revision.name.section('/', 1);
    }
    return revision.kind == RevisionKind::Branch ? revision.name : QString();
}

class Resolver {
public:
    Resolver(const Mirror& mirror, const RunRequest& request, const EventSink& report)
        : m_mirror(mirror), m_request(request), m_report(report),
          m_pull(fetchPullRequest(mirror, request.ref)) {}

    Revision head() {
        Revision own = m_pull ? m_pull->head : m_mirror.resolve(m_request.ref);
        if (!m_pull && m_request.mergeInto.isEmpty()) {
            return own;
        }
        try {
            m_into = m_request.mergeInto.isEmpty() ? targetOf(*m_pull) : namedTarget();
            return merge(own, m_pull, *m_into);
        } catch (const Error&) {
            // The run keeps its name in History, but is not held against a commit.
            m_report(RevisionResolved{
                Side::Head,
                {.kind = own.kind, .ref = own.ref, .name = own.name, .subject = own.subject},
                {}});
            throw;
        }
    }

    [[nodiscard]] Revision base(const Revision& head) const {
        const QString ref = m_request.base.value_or(QString());
        if (m_into && !ref.isEmpty() && ref == m_request.mergeInto) {
            return *m_into;
        }
        if (const std::optional<PullRequest> pull = fetchPullRequest(m_mirror, ref)) {
            return m_request.mergeBase
                       ? m_mirror.mergeBase(head, pull->head)
                       : merge(pull->head, pull, m_into ? *m_into : targetOf(*pull));
        }
        const Revision named = m_mirror.resolve(ref);
        // Against an older state of the target, other people's work would count as this change's.
        if (m_into && (m_pull || m_request.mergeBase) && isBehind(named, *m_into)) {
            sayReplaced(named, *m_into, tr("%1 is behind %2, so the base is %2."));
            return *m_into;
        }
        return m_request.mergeBase ? m_mirror.mergeBase(head, named) : named;
    }

private:
    void note(const Diagnosis& diagnosis) const { m_report(Note{StageName::Checkout, diagnosis}); }

    void sayReplaced(const Revision& old, const Revision& current, const QString& sentence) const {
        note({.code = "branch-behind", .summary = sentence.arg(old.name, current.name)});
    }

    /// Whether `old` is an earlier state of the branch `current`.
    [[nodiscard]] bool isBehind(const Revision& old, const Revision& current) const {
        return !branchOf(old).isEmpty() && branchOf(old) == branchOf(current) &&
               old.commit != current.commit && isAncestor(m_mirror, old.commit, current.commit);
    }

    [[nodiscard]] Revision namedTarget() const {
        if (const std::optional<PullRequest> pull =
                fetchPullRequest(m_mirror, m_request.mergeInto)) {
            return pull->head;
        }
        Revision named = m_mirror.resolve(m_request.mergeInto);
        if (m_pull && m_pull->branches.contains(branchOf(named))) {
            Revision hosts = hostBranch(m_mirror, *m_pull, branchOf(named));
            if (isBehind(named, hosts)) {
                sayReplaced(named, hosts, tr("%1 is behind %2, so this is merged into %2."));
                return hosts;
            }
        } else if (named.kind == RevisionKind::Branch) {
            warnIfBehind(named);
        }
        return named;
    }

    void warnIfBehind(const Revision& branch) const {
        for (const QString& remote : QStringList{"upstream", "origin"}) {
            const auto theirs =
                findRevision(m_mirror, "refs/remotes/" + remote + "/" + branch.name);
            if (theirs && isBehind(branch, *theirs)) {
                note({.code = "branch-behind",
                      .summary = tr("This is merged into %1, which is behind %2.")
                                     .arg(branch.name, theirs->name),
                      .remedy = tr("To test what CI would, merge into %1.").arg(theirs->name)});
                return;
            }
        }
    }

    [[nodiscard]] Revision targetOf(const PullRequest& pull) const {
        const QStringList likely = likelyTargets(m_mirror, pull);
        const QString choose = tr("Choose the branch under “Merge into”, or with --merge-into.");
        if (likely.size() > 1 || pull.branches.isEmpty()) {
            throw Error::input(
                {.code = "unknown-merge-target",
                 .summary =
                     tr("The remote does not show which branch %1 is for.").arg(pull.head.name),
                 .evidence = likely,
                 .remedy = choose});
        }
        Revision target = hostBranch(m_mirror, pull, likely.value(0, pull.defaultBranch));
        if (likely.isEmpty()) {
            note({.code = "merge-target-assumed",
                  .summary = tr("The remote does not show which branch %1 is for, so the default "
                                "branch, %2, is taken.")
                                 .arg(pull.head.name, target.name),
                  .remedy = tr("Is it for another?") + " " + choose});
        } else if (pull.trialInto != target.commit || pull.trialHead != pull.head.commit) {
            note({.code = "stale-trial-merge",
                  .summary = tr("The remote's own merge of %1 is out of date, so it is merged "
                                "anew into %2 as that is now.")
                                 .arg(pull.head.name, target.name)});
        }
        return target;
    }

    [[nodiscard]] Revision merge(const Revision& own, const std::optional<PullRequest>& pull,
                                 const Revision& into) const {
        if (pull && pull->trialInto == into.commit && pull->trialHead == own.commit) {
            return mergedAs(m_mirror, own, into, pull->trial); // The very commit that CI tests.
        }
        Revision result = merged(m_mirror, own, into);
        if (result.commit == into.commit && own.commit != into.commit) {
            note({.code = "already-merged",
                  .summary = tr("%2 already holds all of %1, so this tests %2 as it is.")
                                 .arg(own.name, into.name)});
        }
        return result;
    }

    const Mirror& m_mirror;
    const RunRequest& m_request;
    const EventSink& m_report;
    std::optional<PullRequest> m_pull; ///< If that is what is under test.
    std::optional<Revision> m_into;
};

Diagnosis movedSince(const QString& earlier, const Revision& head) {
    const QString what = head.merge ? tr("%1 or %2").arg(head.name, head.merge->into) : head.name;
    return {.code = "revision-moved",
            .summary = tr("%1 has moved, so this reruns on %2, not on %3.")
                           .arg(what, head.shortCommit(), earlier.left(7)),
            .remedy = tr("To repeat the earlier run, choose its commit under Branch.")};
}

} // namespace

QMap<Side, Revision> resolveRevisions(const Mirror& mirror, const RunRequest& request,
                                      const EventSink& report) {
    refresh(mirror);
    Resolver resolver(mirror, request, report);
    const Revision head = resolver.head();
    // Every edit to a working copy gives another merge commit, and edits are what reruns are for.
    const bool edited = head.merge && !head.snapshot.isEmpty();
    if (!request.rerunOf.isEmpty() && request.rerunOf != head.commit && !edited) {
        report(Note{StageName::Checkout, movedSince(request.rerunOf, head)});
    }
    QMap<Side, Revision> revisions{{Side::Head, head}};
    if (request.base == request.ref && request.variesBase()) {
        revisions[Side::Base] = head; // Two set-ups, and the very same files.
    } else if (request.base) {
        revisions[Side::Base] = resolver.base(head);
    }
    return revisions;
}

bool mayNamePullRequest(const RunRequest& request) {
    return std::ranges::any_of(QStringList{request.ref, request.mergeInto,
                                           request.base.value_or(QString()),
                                           request.bisect.value_or(BisectGoal()).good},
                               readsAsPullRequest);
}

RunRequest withoutPins(RunRequest request) {
    request.ref = unpinned(request.ref);
    request.mergeInto = unpinned(request.mergeInto);
    if (request.base) {
        request.base = unpinned(*request.base);
    }
    return request;
}

PinnedRequest pinPullRequests(const Mirror& mirror, RunRequest request) {
    refresh(mirror);
    std::vector<Revision> found;
    QMap<QString, QString> pins;
    const auto pin = [&](QString& ref) {
        if (!readsAsPullRequest(ref)) {
            return;
        }
        if (!pins.contains(ref)) {
            const std::optional<PullRequest> pull = fetchPullRequest(mirror, ref);
            if (pull) {
                found.push_back(pull->head);
            }
            // By its full name, a branch that goes meanwhile cannot turn into a pull request.
            pins[ref] = pull ? unpinned(ref) + "@" + pull->head.commit : mirror.resolve(ref).ref;
        }
        ref = pins[ref];
    };
    pin(request.ref);
    pin(request.mergeInto);
    if (request.base) {
        pin(*request.base);
    }
    if (request.bisect) {
        pin(request.bisect->good);
    }
    return {request, found};
}

} // namespace shakedown
