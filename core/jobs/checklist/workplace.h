// The folders in which a round's commands run. They go with the object, or after a crash with the
// next one.
#pragma once

#include "model/round.h"
#include "process/lock.h"

namespace shakedown::qa {

class Workplace {
public:
    Workplace(const RoundRequest& request, ChecklistHome home, const Release& release);
    ~Workplace();
    Q_DISABLE_COPY_MOVE(Workplace)

    /// Undoes all that earlier commands did to the copies, and empties scratch().
    void renew(const std::stop_token& stop) const;

    [[nodiscard]] QString directory() const;
    /// The top of the released revision's copy, or else directory().
    [[nodiscard]] QString source() const;
    /// The checklist's own folder, if it has one on this machine.
    [[nodiscard]] const QString& origin() const { return m_origin; }
    [[nodiscard]] QString scratch() const { return m_folder + "/e"; }
    [[nodiscard]] bool isCopy() const { return !m_home.repository.isEmpty(); }

private:
    [[nodiscard]] QString homeCopy() const;

    QString m_project;
    QString m_content;
    ChecklistHome m_home;
    QString m_origin;
    QString m_folder;
    Lock m_lock;
};

} // namespace shakedown::qa
