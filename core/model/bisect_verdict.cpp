#include "model/bisect_verdict.h"

#include "model/text.h"

#include <bit>

namespace shakedown {

QString bisectProgressOf(const Bisection& bisection) {
    if (bisection.left < 2) {
        return {};
    }
    const auto steps =
        static_cast<qint64>(std::bit_width(static_cast<unsigned>(bisection.left - 1)));
    return counted(bisection.left, "", "%1 commits are left, ") +
           counted(steps, "about 1 more step.", "about %1 more steps.");
}

std::optional<Headline> bisectHeadlineOf(const Run& run) {
    if (!run.request.bisect || run.verdict == Verdict::Running || run.verdict == Verdict::Error) {
        return std::nullopt;
    }
    const Bisection state = run.bisection.value_or(Bisection());
    const QString symptom = symptomOf(*run.request.bisect);
    if (state.suspects.isEmpty()) {
        return Headline{
            run.verdict == Verdict::Cancelled ? tr("Bisecting was cancelled")
                                              : tr("Bisecting was interrupted"),
            (bisectProgressOf(state) + (canResumeBisect(run) ? tr(" It can be resumed.") : ""))
                .trimmed()};
    }
    if (const Revision* first = state.firstBad()) {
        const bool edits = first->kind == RevisionKind::WorkingCopy;
        QStringList detail{edits ? QString() : "“" + clipped(first->subject, 120) + "”"};
        if (state.flaky) {
            detail
                << tr("It is flaky, so a commit was good only after %1 passes.").arg(state.tries);
        }
        if (state.testIsNew) {
            detail << tr("The good end lacks the test, so this commit may only add or rename it.");
        }
        return Headline{
            edits ? tr("It is with the uncommitted changes that %1").arg(symptom)
                  : tr("%1 is the first commit where %2").arg(first->shortCommit(), symptom),
            detail.join(' ').trimmed()};
    }
    return Headline{
        tr("The first commit where %1 is one of %2")
            .arg(symptom, QString::number(state.suspects.size())),
        tr("They run from %1 to %2, and all but the last could not be tested.")
            .arg(state.suspects.first().shortCommit(), state.suspects.last().shortCommit())};
}

bool canResumeBisect(const Run& run) {
    return run.request.bisect && !run.id.isEmpty() && run.head && run.base &&
           run.verdict != Verdict::Running &&
           (!run.bisection || run.bisection->suspects.isEmpty()) &&
           (!run.error || run.errorKind == ErrorKind::Blocked);
}

} // namespace shakedown
