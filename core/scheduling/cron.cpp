// A job as one line of the user's crontab, which is known by the comment at its end.
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "scheduling/job_script.h"

#include <QDir>
#include <QTemporaryDir>

#include <algorithm>

namespace shakedown {
namespace {

QByteArray readCrontab(const std::stop_token& stop) {
    const Captured answer = askScheduler({"crontab", {"-l"}}, stop);
    if (answer.end.how == ProcessEnd::How::Exited && answer.output.isEmpty() &&
        answer.errors.contains("no crontab for")) {
        return {};
    }
    requireAccepted(answer, tr("Your crontab could not be read, so it was left as it is."));
    return answer.output;
}

void installCrontab(const QByteArray& table) {
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        throwFileError(QDir::tempPath(), folder.errorString());
    }
    writeFile(folder.filePath("table"), table);
    // Some crontabs cut a long path short.
    requireAccepted(askScheduler({"crontab", {"table"}, folder.path()}),
                    tr("cron did not take the changed crontab."));
}

QByteArray cronMarkOf(const QString& name) {
    return " # " + name.toUtf8();
}

/// A line that the user has turned into a comment is the user's.
QByteArray withoutCronJob(const QByteArray& table, const QString& name) {
    QByteArrayList lines = table.split('\n');
    lines.removeIf([mark = cronMarkOf(name)](const QByteArray& line) {
        return line.trimmed().endsWith(mark) && !line.trimmed().startsWith('#');
    });
    return lines.join('\n');
}

/// cron ends a command at a percent sign. Only some crons take the backslash off an escaped one, so
/// that goes outside the quotes, where the shell would. Only some halve a pair of backslashes.
QString cronWord(const QString& text) {
    const QMap<QChar, QString> escapes{{'\'', R"('\'')"}, {'%', R"('\%')"}, {'\\', R"(\'')"}};
    QString word = "'";
    for (const QChar letter : text) {
        word += escapes.value(letter, letter);
    }
    return word + "'";
}

bool cronDaemonRuns() {
    const QStringList processes = QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs);
    return std::ranges::any_of(processes, [](const QString& process) {
        QFile file("/proc/" + process + "/comm");
        const QByteArray name = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        return name == "cron\n" || name == "crond\n";
    });
}

class CronTable : public Scheduler {
public:
    [[nodiscard]] QString title() const override { return "cron"; }

    [[nodiscard]] bool isAvailable(const std::stop_token& /*stop*/) const override {
        return !findProgram("crontab").isEmpty();
    }

    void add(const DailyJob& job) const override {
        const QString line = job.time.toString("m H") + " * * * /bin/sh " +
                             cronWord(jobScriptPath(job, Shell::Bash));
        QByteArray table = withoutCronJob(readCrontab({}), job.name);
        if (!table.isEmpty() && !table.endsWith('\n')) {
            table += '\n';
        }
        installCrontab(table + line.toUtf8() + cronMarkOf(job.name) + '\n');
        writeJobScript(job, Shell::Bash);
    }

    void remove(const QString& name) const override {
        const QByteArray table = isAvailable({}) ? readCrontab({}) : QByteArray();
        if (const QByteArray rest = withoutCronJob(table, name); rest != table) {
            installCrontab(rest);
        }
    }

    [[nodiscard]] JobHealth healthOf(const QString& name,
                                     const std::stop_token& stop) const override {
        if (const QByteArray table = readCrontab(stop); withoutCronJob(table, name) == table) {
            return {.problem = tr("Its line is no longer in your crontab.")};
        }
        if (!cronDaemonRuns()) {
            return {.problem = tr("No cron daemon is seen to run, so nothing will start it.")};
        }
        return {.caveat = tr("cron skips a night on which this machine is off or asleep.")};
    }
};

} // namespace

const Scheduler& cronTable() {
    static const CronTable scheduler;
    return scheduler;
}

} // namespace shakedown
