#include "support/checks.h"

#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"

#include <QCoreApplication>
#include <QDir>

#ifdef Q_OS_WIN
#include <windows.h>
#else
#include <csignal>
#endif

namespace shakedown {

Command child(const QStringList& arguments, const QString& folder) {
    return {companionProgram("child"), arguments, folder};
}

Variables standInDriver(const QString& fault) {
    const char* search = onWindows ? "PATH" : "LD_LIBRARY_PATH";
    const QString folder =
        QDir::toNativeSeparators(QCoreApplication::applicationDirPath() + "/cuda-stand-in");
    return {{search, onWindows ? folder + ";" + qEnvironmentVariable(search) : folder},
            {"STAND_IN_FAULT", fault}};
}

QString outline(const Run& run) {
    QStringList tests;
    for (const TestResult& test : run.tests) {
        const QString reason = nameOf(test.reason);
        tests << test.id.name + "=" + nameOf(test.status) + (reason.isEmpty() ? "" : "/" + reason);
    }
    tests.sort();
    const QString code = run.error ? "/" + run.error->code : QString();
    return (nameOf(run.verdict) + code + ": " + tests.join(' ')).trimmed();
}

TestResult testNamed(const Run& run, const QString& name) {
    for (const TestResult& test : run.tests) {
        if (test.id.name == name) {
            return test;
        }
    }
    qFatal("No %s in %s", qPrintable(name), qPrintable(outline(run)));
}

QString errorCodeOf(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const Error& error) {
        return error.diagnosis().code;
    }
}

bool isAlive(const QString& pidFile) {
    const int pid = readFile(pidFile).trimmed().toInt();
    if (pid <= 0) {
        qFatal("%s holds no process id", qPrintable(pidFile));
    }
#ifdef Q_OS_WIN
    const std::unique_ptr<void, decltype(&CloseHandle)> process(
        OpenProcess(SYNCHRONIZE, FALSE, pid), CloseHandle);
    return process && WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT;
#else
    return kill(pid, 0) == 0;
#endif
}

ScopedVariable::ScopedVariable(const char* name, const QString& value)
    : m_name(name), m_before(qgetenv(name)) {
    qputenv(name, value.toLocal8Bit());
}

ScopedVariable::~ScopedVariable() {
    m_before.isNull() ? qunsetenv(m_name) : qputenv(m_name, m_before);
}

} // namespace shakedown
