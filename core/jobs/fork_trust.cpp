#include "jobs/fork_trust.h"

#include "jobs/project.h"
#include "process/files.h"

#include <QFile>

namespace shakedown {
namespace {

QString markerOf(const Revision& revision) {
    // Unless the revision is the pull request, it was merged into one.
    QString commit = revision.commit;
    if (revision.merge) {
        commit = revision.kind == RevisionKind::PullRequest ? revision.merge->head
                                                            : revision.merge->intoCommit;
    }
    return dataHome() + "/trusted-commits/" + commit;
}

} // namespace

bool needsTrust(const Revision& revision) {
    return revision.fromFork && !QFile::exists(markerOf(revision));
}

void trustFork(const Revision& revision) {
    writeFile(markerOf(revision), revision.name.toUtf8() + '\n');
}

} // namespace shakedown
