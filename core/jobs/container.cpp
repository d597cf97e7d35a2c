#include "jobs/container.h"

#include "model/error.h"
#include "model/text.h"

#include <QUuid>

namespace shakedown {

Launcher startIdleContainer(Launcher engine, const Transcript& log) {
    const QString name = "shakedown-" + QUuid::createUuid().toString(QUuid::Id128).left(12);
    engine.arguments << "--detach" << "--name" << name;
    const Transcript::Ran ran =
        log.run({.program = "tail", .arguments = {"-f", "/dev/null"}, .wrapper = engine});
    if (!ran.end.succeeded()) {
        throw Error::blocked({.code = "launcher-failed",
                              .summary = tr("The container %1 did not start.").arg(engine.image),
                              .evidence = log.evidence(ran)});
    }
    return {.kind = engine.kind, .image = name, .arguments = {"exec"}, .program = engine.program};
}

} // namespace shakedown
