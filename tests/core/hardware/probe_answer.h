// Runs shakedown-probe as Shakedown does, and reads what it prints.
#pragma once

#include "formats/json.h"
#include "model/command.h"
#include "model/platform.h"
#include "process/programs.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace shakedown {

inline QString standInFolder(const QString& name) {
    return QDir::toNativeSeparators(QCoreApplication::applicationDirPath() + "/" + name +
                                    "-stand-in");
}

/// Makes the probe look for libraries in `folder`.
inline Variables searching(const QString& folder) {
    const char* search = onWindows ? "PATH" : "LD_LIBRARY_PATH";
    return {{search, onWindows ? folder + ";" + qEnvironmentVariable(search) : folder}};
}

/// Makes the probe load the libraries of bin/NAME-stand-in.
inline Variables standIn(const QString& name, const QString& fault = {}, Variables more = {}) {
    more.insert(searching(standInFolder(name)));
    more.insert("STAND_IN_FAULT", fault);
    return more;
}

inline void startProbe(QProcess& probe, const QString& arguments, const Variables& variables) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                             "GPU_DEVICE_ORDINAL", "ROCM_PATH", "HIP_PATH"}) {
        environment.remove(name);
    }
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        environment.insert(name, value);
    }
    probe.setProcessEnvironment(environment);
    probe.start(companionProgram("shakedown-probe"), arguments.split(' '));
}

struct ProbeReply {
    int exitCode = 0;        ///< -1 after a crash.
    std::vector<Json> lines; ///< Those that are JSON.
    Json last;
};

inline ProbeReply answerIn(const QByteArray& output, int exitCode = 0) {
    ProbeReply answer{.exitCode = exitCode};
    for (const QByteArray& line : output.split('\n')) {
        if (const Json json = parseJson(line); json.is_structured()) {
            answer.lines.push_back(json);
            answer.last = json;
        }
    }
    return answer;
}

inline ProbeReply askProbe(const QString& arguments, const Variables& variables = {}) {
    QProcess probe;
    startProbe(probe, arguments, variables);
    const bool exited = probe.waitForFinished(-1) && probe.exitStatus() == QProcess::NormalExit;
    return answerIn(probe.readAllStandardOutput(), exited ? probe.exitCode() : -1);
}

/// The named members of each object, "a|b; a|b", to compare in one go.
inline QString columnsOf(const Json& objects, std::initializer_list<const char*> keys) {
    QStringList rows;
    for (const Json& object : objects) {
        QStringList cells;
        for (const char* key : keys) {
            const Json& value = member(object, key);
            cells << (value.is_string() ? textOf(object, key) : QString(jsonText(value)));
        }
        rows << cells.join('|');
    }
    return rows.join("; ");
}

} // namespace shakedown
