#include "hooked_run.h"

#include "hardware/hooks.h"
#include "model/environment.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"

#include <QCoreApplication>

namespace shakedown {

HookedRun::HookedRun(const QString& hookedApi, const Variables& user)
    : api(hookedApi), folder(QDir::tempPath() + "/hook café-XXXXXX"),
      environment(overlaidEnvironment(user, hookEnvironment(api, user, folder.path()))) {
    environment["SHAKEDOWN_GPU_TRACE"] = folder.filePath("gpu trace ж");
    environment["SHAKEDOWN_GPU_CLOCK"] = folder.filePath("clock");
}

QString HookedRun::use(const QString& steps, const QString& program) {
    const Captured run = capture({.program = companionProgram(program),
                                  .arguments = QStringList(api) + steps.split(' '),
                                  .environment = environment},
                                 {}, 120);
    printed = QString::fromUtf8(run.output) + run.errors;
    const QString trace = environment["SHAKEDOWN_GPU_TRACE"];
    lines = QString::fromUtf8(QFile::exists(trace) ? readFile(trace) : QByteArray()).split('\n');
    if (lines.last().isEmpty()) {
        lines.removeLast();
    }
    QStringList outline(run.end.succeeded() ? 0 : 1, QString("exit %1").arg(run.end.code));
    for (const QString& line : lines) {
        outline << line.section(' ', 0, 1);
    }
    return outline.join(", ");
}

Variables standInToolkit() {
    const QString toolkit = QCoreApplication::applicationDirPath() + "/cupti-stand-in";
    const QString cupti =
        toolkit + "/extras/CUPTI/lib64/" + (onWindows ? "cupti64_1.dll" : "libcupti.so");
    return {{"CUDA_PATH", toolkit},
            {"CUDA_INJECTION64_PATH", ""},
            {"STAND_IN_CUPTI", QDir::toNativeSeparators(cupti)}};
}

} // namespace shakedown
