// A job as a timer and a service of the user's own systemd manager.
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "scheduling/job_script.h"

#include <QStandardPaths>

namespace shakedown {
namespace {

Captured userSystemctl(const QStringList& words, const std::stop_token& stop = {}) {
    return askScheduler({"systemctl", QStringList("--user") + words}, stop);
}

QString userUnitPath(const QString& file) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
           "/systemd/user/" + file;
}

/// In a unit's command, % starts a specifier and $ a variable, also within quotes.
QString unitWord(QString text) {
    text.replace('\\', R"(\\)").replace('"', R"(\")").replace('%', "%%").replace('$', "$$");
    return '"' + text + '"';
}

/// Contents by path.
QMap<QString, QByteArray> unitsOf(const DailyJob& job) {
    const QString head = "[Unit]\nDescription=" + job.name + "\n\n";
    const QString service = head + "[Service]\nType=oneshot\nExecStart=/bin/sh " +
                            unitWord(jobScriptPath(job, Shell::Bash)) + '\n';
    const QString timer = head + "[Timer]\nOnCalendar=*-*-* " + job.time.toString("HH:mm") +
                          ":00\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n";
    return {{userUnitPath(job.name + ".service"), service.toUtf8()},
            {userUnitPath(job.name + ".timer"), timer.toUtf8()}};
}

bool userLingers(const std::stop_token& stop) {
    const QString user = QString::number(QFileInfo("/proc/self").ownerId());
    return askScheduler({"loginctl", {"show-user", user, "--property=Linger"}}, stop)
               .output.trimmed() == "Linger=yes";
}

class SystemdTimers : public Scheduler {
public:
    [[nodiscard]] QString title() const override { return "systemd"; }

    [[nodiscard]] bool isAvailable(const std::stop_token& stop) const override {
        return userSystemctl({"show", "--property=Version"}, stop).end.succeeded();
    }

    void add(const DailyJob& job) const override {
        const QMap<QString, QByteArray> units = unitsOf(job);
        QMap<QString, QByteArray> before;
        for (const QString& path : units.keys()) {
            if (QFileInfo::exists(path)) {
                before.insert(path, readFile(path));
            }
        }
        try {
            stopAndForget(job.name + ".timer");
            load(units);
            for (const char* verb : {"enable", "restart"}) {
                requireAccepted(userSystemctl({verb, job.name + ".timer"}),
                                tr("systemd did not take the timer."));
            }
            writeJobScript(job, Shell::Bash);
        } catch (const Error&) {
            if (before.isEmpty()) {
                remove(job.name);
            } else {
                load(before);
                userSystemctl({"start", job.name + ".timer"});
            }
            throw;
        }
    }

    /// It works with no manager too, as in a login that systemd does not run.
    void remove(const QString& name) const override {
        const QString timer = name + ".timer";
        stopAndForget(timer);
        for (const QString& file : {"timers.target.wants/" + timer, timer, name + ".service"}) {
            removePath(userUnitPath(file));
        }
        userSystemctl({"daemon-reload"});
    }

    [[nodiscard]] JobHealth healthOf(const QString& name,
                                     const std::stop_token& stop) const override {
        const Captured answer =
            userSystemctl({"show", name + ".timer", "--property=ActiveState,UnitFileState"}, stop);
        requireAccepted(answer, tr("Your systemd user manager does not answer."));
        const QByteArrayList state = answer.output.split('\n');
        if (!state.contains("ActiveState=active") || !state.contains("UnitFileState=enabled")) {
            return {.problem = tr("The timer %1 is stopped, disabled or gone.").arg(name)};
        }
        return {.caveat = userLingers(stop) ? QString()
                                            : tr("It runs only while you are logged in, and makes "
                                                 "up for a missed night when you next are. "
                                                 "“loginctl enable-linger” lifts that.")};
    }

private:
    /// With the time of its last start kept, a new timer of this name would make up for a night.
    static void stopAndForget(const QString& timer) {
        userSystemctl({"stop", timer});
        userSystemctl({"clean", "--what=state", timer});
    }

    static void load(const QMap<QString, QByteArray>& units) {
        for (const auto& [path, content] : units.asKeyValueRange()) {
            writeFile(path, content);
        }
        requireAccepted(userSystemctl({"daemon-reload"}), tr("systemd did not read the timer."));
    }
};

} // namespace

const Scheduler& systemdTimers() {
    static const SystemdTimers scheduler;
    return scheduler;
}

} // namespace shakedown
