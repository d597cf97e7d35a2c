#include "jobs/checklist/workplace.h"

#include "git/workspace.h"
#include "jobs/checklist/source.h"
#include "jobs/project.h"
#include "model/error.h"
#include "process/files.h"

#include <QDir>

namespace shakedown::qa {
namespace {

/// Short, because Windows tools stop at 260 characters.
QString workplacesFolder() {
    return dataHome() + "/c";
}

void removeQuietly(const QString& folder) {
    try {
        removePath(folder);
    } catch (const Error& error) {
        qWarning("%s", error.what()); // The next round tries again.
    }
}

} // namespace

Workplace::Workplace(const RoundRequest& request, ChecklistHome home, const Release& release)
    : m_project(request.project), m_content(commitFor({}, release)), m_home(std::move(home)),
      m_origin(QDir::isAbsolutePath(request.file) ? QFileInfo(request.file).path() : QString()),
      m_folder(workplacesFolder() + "/" + newRecordId().left(6)), m_lock(m_folder + ".lock", {}) {
    for (const QFileInfo& other : shakedown::entriesOf(workplacesFolder())) {
        if (isRealFolder(other)) {
            if (const auto abandoned = Lock::ifFree(other.filePath() + ".lock")) {
                removeQuietly(other.filePath());
            }
        }
    }
}

Workplace::~Workplace() {
    removeQuietly(m_folder);
}

void Workplace::renew(const std::stop_token& stop) const {
    removePath(scratch());
    makeFolder(scratch());
    if (!m_project.isEmpty()) {
        checkOut(Project(m_project).mirror(stop), m_content, source());
    }
    if (isCopy() && m_home.repository != m_project) {
        checkOut(Project(m_home.repository).mirror(stop), m_home.content, homeCopy());
    }
    if (isCopy()) {
        makeFolder(directory()); // The checklist may be newer than the revision.
    }
}

QString Workplace::homeCopy() const {
    return m_home.repository == m_project ? m_folder + "/src" : m_folder + "/list";
}

QString Workplace::directory() const {
    return isCopy() ? QDir::cleanPath(homeCopy() + "/" + m_home.folder) : m_home.folder;
}

QString Workplace::source() const {
    return m_project.isEmpty() ? directory() : m_folder + "/src";
}

} // namespace shakedown::qa
