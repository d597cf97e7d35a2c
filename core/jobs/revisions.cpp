#include "jobs/revisions.h"

#include "model/text.h"

namespace shakedown {

QMap<Side, Revision> resolveRevisions(const Mirror& mirror, const RunRequest& request,
                                      const EventSink& report) {
    if (mirror.source().remote) {
        mirror.fetch(); // A URL has no other state that "the branch" could mean.
    } else {
        mirror.update();
    }
    const Revision head = mirror.resolve(request.ref);
    if (!request.rerunOf.isEmpty() && request.rerunOf != head.commit) {
        report(Note{StageName::Checkout,
                    {.code = "revision-moved",
                     .summary = tr("%1 has moved, so this reruns on %2, not on %3.")
                                    .arg(head.name, head.shortCommit(), request.rerunOf.left(7)),
                     .remedy = tr("To repeat the earlier run, choose its commit under Branch.")}});
    }
    QMap<Side, Revision> revisions{{Side::Head, head}};
    if (request.base == request.ref && !request.baseTarget.isEmpty()) {
        revisions[Side::Base] = head; // Two targets, and the very same files.
    } else if (request.base) {
        const Revision base = mirror.resolve(*request.base);
        revisions[Side::Base] = request.mergeBase ? mirror.mergeBase(head, base) : base;
    }
    return revisions;
}

} // namespace shakedown
