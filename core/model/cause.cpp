#include "model/cause.h"

#include <algorithm>

namespace shakedown {

QStringList branchesOf(const QList<LibraryLine>& libraries) {
    QStringList branches(libraries.size());
    QList<bool> continues; // By depth: whether a later line hangs from the same parent.
    for (qsizetype at = libraries.size() - 1; at >= 0; --at) {
        const int depth = std::max(libraries[at].depth, 0);
        continues.resize(depth + 1);
        for (int level = 1; level < depth; ++level) {
            branches[at] += continues[level] ? "│  " : "   ";
        }
        if (depth > 0) {
            branches[at] += continues[depth] ? "├─ " : "└─ ";
        }
        continues[depth] = true;
    }
    return branches;
}

QString placeOf(const Frame& frame) {
    if (frame.file.isEmpty()) {
        return frame.module;
    }
    return frame.line > 0 ? frame.file + ":" + QString::number(frame.line) : frame.file;
}

const Frame* tellingFrame(const QList<Stack>& stacks) {
    if (stacks.isEmpty() || stacks.first().frames.isEmpty()) {
        return nullptr;
    }
    const QList<Frame>& frames = stacks.first().frames;
    const auto own = std::ranges::find_if(frames, &Frame::own);
    return own == frames.end() ? &frames.first() : &*own;
}

std::vector<Cause> joinedCauses(const std::vector<Cause>& causes) {
    std::vector<Cause> joined;
    for (const Cause& cause : causes) {
        const auto same = std::ranges::find_if(joined, [&cause](const Cause& other) {
            return other.title == cause.title && other.diagnosis.code == cause.diagnosis.code;
        });
        if (same != joined.end()) {
            same->tests += cause.tests;
        } else if (!cause.diagnosis.code.isEmpty()) {
            joined.push_back(cause);
        }
    }
    return joined;
}

} // namespace shakedown
