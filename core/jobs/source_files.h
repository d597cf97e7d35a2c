// The source file that a message names, as it was when the run was made.
#pragma once

#include "model/revision.h"

namespace shakedown {

struct SourceFile {
    QString path;
    QString text;
    QString editable;    ///< The user's own copy if there is one, else any on disk, else empty.
    bool edited = false; ///< That copy is not `text`, so its lines may be elsewhere.
};

/// Looks in the tested commit, then on disk for a generated or system file. Throws an Error if
/// `file` is in neither.
SourceFile findSourceFile(const QString& project, const Revision& revision, const QString& file);

} // namespace shakedown
