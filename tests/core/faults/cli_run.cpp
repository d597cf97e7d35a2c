#include "core/faults/cli_run.h"

#include "process/programs.h"
#include "store/connection.h"

#include <QSqlError>
#include <QSqlQuery>

namespace shakedown {

QString CliAnswer::gist() const {
    const Json& diagnoses = member(json, "diagnoses");
    const QString code = diagnoses.empty() ? QString() : textOf(diagnoses[0], "code");
    return QString("%1 %2 %3").arg(exit).arg(textOf(json, "verdict"), code).simplified();
}

QString CliAnswer::tests() const {
    QStringList all;
    for (const Json& test : member(json, "tests")) {
        const QString status = textOf(test, "status");
        all << textOf(test, "name") + "=" + status +
                   (status == "failed" ? "/" + textOf(test, "reason") : "");
    }
    all.sort();
    return all.join(' ');
}

CliRun::CliRun(const QStringList& arguments, const std::function<void(QProcess&)>& prepare) {
    if (prepare) {
        prepare(m_process);
    }
    m_process.setReadChannel(QProcess::StandardError);
    m_process.start(companionProgram("shakedown-cli"), arguments + QStringList{"--json"});
    m_process.waitForStarted(patience);
}

bool CliRun::says(const QString& text) {
    do {
        m_errors += m_process.readAllStandardError();
    } while (!m_errors.contains(text.toUtf8()) && m_process.waitForReadyRead(patience));
    return m_errors.contains(text.toUtf8());
}

CliAnswer CliRun::answer() {
    m_process.waitForFinished(patience);
    const bool exited =
        m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit;
    return {exited ? m_process.exitCode() : -1, parseJson(m_process.readAllStandardOutput()),
            QString::fromUtf8(m_errors + m_process.readAllStandardError())};
}

void CliRun::kill() {
    m_process.kill();
    m_process.waitForFinished(patience);
}

CliAnswer askCli(const QStringList& arguments) {
    return CliRun(arguments).answer();
}

QString FreshHome::ask(const QString& query) const {
    Connection connection(store(), {});
    connection.database().open();
    QSqlQuery row(query, connection.database());
    return row.next() ? row.value(0).toString() : row.lastError().text();
}

} // namespace shakedown
