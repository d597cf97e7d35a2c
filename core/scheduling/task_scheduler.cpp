// A job as a task of Windows' Task Scheduler.
#include "model/text.h"
#include "process/files.h"
#include "scheduling/job_script.h"

#include <QDateTime>
#include <QDir>
#include <QStringEncoder>
#include <QXmlStreamWriter>

namespace shakedown {
namespace {

/// Task Scheduler expands %NAME% and $(Arg0) in arguments, and has no escape for either.
QString taskArguments(const DailyJob& job) {
    QString script =
        powerShellString(QDir::toNativeSeparators(jobScriptPath(job, Shell::PowerShell)));
    script.replace('%', "' + [char]37 + '").replace('$', "' + [char]36 + '");
    return "-NoProfile -NonInteractive -WindowStyle Hidden -ExecutionPolicy Bypass -Command \"& (" +
           script + "); exit $LASTEXITCODE\"";
}

void writeTaskTrigger(QXmlStreamWriter& xml, QTime time) {
    // A start in the past would count as missed, and be made up for at once.
    const QDateTime now = QDateTime::currentDateTime();
    const QDate day = now.date().addDays(time > now.time() ? 0 : 1);
    xml.writeStartElement("Triggers");
    xml.writeStartElement("CalendarTrigger");
    xml.writeTextElement("StartBoundary", day.toString(Qt::ISODate) + time.toString("'T'HH:mm:00"));
    xml.writeStartElement("ScheduleByDay");
    xml.writeTextElement("DaysInterval", "1");
    xml.writeEndElement();
    xml.writeEndElement();
    xml.writeEndElement();
}

QByteArray taskXml(const DailyJob& job) {
    QString text = R"(<?xml version="1.0" encoding="UTF-16"?>)";
    QXmlStreamWriter xml(&text);
    xml.writeStartElement("Task");
    xml.writeAttribute("version", "1.2");
    xml.writeDefaultNamespace("http://schemas.microsoft.com/windows/2004/02/mit/task");
    writeTaskTrigger(xml, job.time);
    xml.writeStartElement("Principals");
    xml.writeStartElement("Principal");
    xml.writeAttribute("id", "Author");
    xml.writeTextElement("LogonType", "InteractiveToken");
    xml.writeEndElement();
    xml.writeEndElement();
    xml.writeStartElement("Settings");
    xml.writeTextElement("MultipleInstancesPolicy", "IgnoreNew");
    xml.writeTextElement("DisallowStartIfOnBatteries", "false");
    xml.writeTextElement("StopIfGoingOnBatteries", "false");
    xml.writeTextElement("StartWhenAvailable", "true");
    xml.writeTextElement("Priority", "5"); // The usual 7 is below normal, and would skew timings.
    xml.writeEndElement();
    xml.writeStartElement("Actions");
    xml.writeAttribute("Context", "Author");
    xml.writeStartElement("Exec");
    xml.writeTextElement("Command",
                         R"(%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe)");
    xml.writeTextElement("Arguments", taskArguments(job));
    xml.writeEndDocument();
    return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(text);
}

Captured queryTask(const QString& name, const std::stop_token& stop) {
    return askScheduler({"schtasks", {"/Query", "/TN", name, "/XML"}}, stop);
}

class WindowsTasks : public Scheduler {
public:
    [[nodiscard]] QString title() const override { return "Task Scheduler"; }

    [[nodiscard]] bool isAvailable(const std::stop_token& /*stop*/) const override {
        return !findProgram("schtasks").isEmpty();
    }

    void add(const DailyJob& job) const override {
        const QString file = job.folder + "/task.xml";
        writeFile(file, taskXml(job));
        requireAccepted(askScheduler({"schtasks",
                                      {"/Create", "/TN", job.name, "/XML",
                                       QDir::toNativeSeparators(file), "/F"}}),
                        tr("Task Scheduler did not take the task."));
        writeJobScript(job, Shell::PowerShell);
    }

    void remove(const QString& name) const override {
        const Captured answer = askScheduler({"schtasks", {"/Delete", "/TN", name, "/F"}});
        // It fails alike for a task that is not there, in the system's own language.
        if (!answer.end.succeeded() && queryTask(name, {}).end.succeeded()) {
            requireAccepted(answer, tr("Task Scheduler did not remove the task."));
        }
    }

    [[nodiscard]] JobHealth healthOf(const QString& name,
                                     const std::stop_token& stop) const override {
        const Captured answer = queryTask(name, stop);
        if (!answer.end.succeeded() || answer.output.contains("<Enabled>false</Enabled>")) {
            return {.problem = tr("The task %1 is disabled or gone.").arg(name)};
        }
        return {.caveat = tr("It runs only while you are logged in. A night that is missed while "
                             "this machine is off or asleep is made up for.")};
    }
};

} // namespace

const Scheduler& taskScheduler() {
    static const WindowsTasks scheduler;
    return scheduler;
}

} // namespace shakedown
