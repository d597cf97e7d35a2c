// What suites on every system need: short forms of results, and a child program to run.
#pragma once

#include "model/run.h"

namespace shakedown {

/// Runs fixtures/child.cpp, which lists what it can do.
Command child(const QStringList& arguments, const QString& folder = {});

/// Makes the probe load fixtures/cuda_stand_in.cpp, which lists the faults.
Variables standInDriver(const QString& fault = {});

/// The run's verdict, then each test's: "failed: a=passed b=failed/crash".
QString outline(const Run& run);

/// Aborts the test if the run has no such test.
TestResult testNamed(const Run& run, const QString& name);

/// The code of the Error that `action` throws, or empty.
QString errorCodeOf(const std::function<void()>& action);

/// Whether the process whose id is in this file is still there.
bool isAlive(const QString& pidFile);

/// Sets a variable until destroyed.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const QString& value);
    ~ScopedVariable();
    Q_DISABLE_COPY_MOVE(ScopedVariable)

private:
    const char* m_name;
    QByteArray m_before;
};

} // namespace shakedown
