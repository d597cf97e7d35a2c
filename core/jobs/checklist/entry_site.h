// Where one entry's commands run: a new venv, a new conda environment or its container, or else
// plainly on this machine. Nothing of it outlasts the object.
#pragma once

#include "model/checklist.h"
#include "model/target.h"
#include "process/transcript.h"

#include <memory>

namespace shakedown::qa {

/// How one check went, before it is anyone's record.
struct Finding {
    Status status = Status::Failed;
    QString detail; ///< A sentence, also for a pass.
};

struct SiteOrder {
    Checklist checklist;
    MatrixEntry entry;
    Target target;            ///< Pinned.
    QString scratch;          ///< An empty folder, which the caller removes.
    QString source;           ///< The top of the repository's copy, or else `directory`.
    QString directory;        ///< The checklist's folder, in which commands run.
    QString origin;           ///< The user's own folder of the checklist. Empty if there is none.
    bool isCopy = false;      ///< `source` is Shakedown's own, and may be changed.
    bool installs = false;    ///< An install check will run.
    bool needsPython = false; ///< A check needs it, whether or not the entry names a version.
};

struct SiteEnvironment;

class EntrySite {
public:
    /// Throws an Error that says why this machine cannot provide it, such as its Python version.
    EntrySite(SiteOrder order, const Transcript& log);
    ~EntrySite();
    Q_DISABLE_COPY_MOVE(EntrySite)

    /// "venv of Python 3.11.2", "container pytorch/manylinux2_28-builder:cpu, Python 3.10.14".
    [[nodiscard]] QString description() const;

    /// Where commands run.
    [[nodiscard]] QString directory() const;

    /// With `${python}`, `${source}`, `${origin}`, `${version}`, `${device.index}` and
    /// `${matrix.FIELD}` filled in. Throws an Error that names a placeholder which has no value.
    [[nodiscard]] QString expanded(const QString& text) const;

    /// Expanded, with its program found as the environment finds it, in the checklist's folder,
    /// with the MATRIX_ variables and the device's pin, and with nothing that would let Python see
    /// other packages than the environment's.
    [[nodiscard]] Command command(const QStringList& words) const;

    /// Runs an installation line by a shell, so that it can change only this environment. It fails
    /// also if the checklist names a package and that is not installed afterwards. Give the line as
    /// it is written, or an empty one for the entry's: its placeholders are filled in as data.
    Finding install(const QString& line, double timeout, const Transcript& log);

    /// The checklist's package, or else the first that an installation asked for. Empty for none.
    [[nodiscard]] QString package() const;
    /// Its version after the latest install. Empty if it is not installed.
    [[nodiscard]] QString packageVersion() const;

    /// Empty unless the checklist's folder holds sources that Python would import in place of what
    /// was installed, and they could not be put aside. Then no command's pass can be trusted.
    [[nodiscard]] QString shadowing() const;

    /// Empty on the CPU, and if programs in this environment find the entry's GPU. Else why not.
    [[nodiscard]] QString missingGpu(const Transcript& log) const;

    [[nodiscard]] const SiteEnvironment& environment() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace shakedown::qa
