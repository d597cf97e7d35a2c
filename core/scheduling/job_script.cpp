#include "scheduling/job_script.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

QByteArray posixJobScript(const DailyJob& job) {
    // env would take a program whose path has an equals sign for one more variable.
    QStringList lines{"#!/bin/sh", "exec >" + shellLine({job.log()}, Shell::Bash) + " 2>&1"};
    for (const auto& [name, value] : job.command.environment.asKeyValueRange()) {
        lines << shellLine({"export", {name + "=" + value}}, Shell::Bash);
    }
    lines << shellLine(
        {"exec", QStringList(job.command.program) + job.command.arguments, job.command.directory},
        Shell::Bash);
    return lines.join('\n').toUtf8() + '\n';
}

/// As the C runtime splits a command line: backslashes are special only before a quote.
QString windowsArguments(QStringList words) {
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    for (QString& word : words) {
        word = '"' + word.replace(beforeQuote, R"(\1\1)").replace('"', R"(\")") + '"';
    }
    return words.join(' ');
}

/// Windows PowerShell's own calls lose quotes in arguments, and its redirection recodes the output.
QByteArray powerShellJobScript(const DailyJob& job) {
    const auto path = [](const QString& file) {
        return powerShellString(QDir::toNativeSeparators(file));
    };
    QStringList lines{
        "$ErrorActionPreference = 'Stop'",
        "$file = [IO.FileStream]::new(" + path(job.log()) + ", 'Create', 'Write', 'ReadWrite', 1)",
        "$log = [IO.Stream]::Synchronized($file)",
        "trap { $why = [Text.Encoding]::UTF8.GetBytes([string]$_); "
        "$log.Write($why, 0, $why.Length); exit 3 }",
        "$start = [Diagnostics.ProcessStartInfo]::new()",
        "$start.FileName = " + path(job.command.program),
        "$start.Arguments = " + powerShellString(windowsArguments(job.command.arguments)),
        "$start.WorkingDirectory = " + path(job.command.directory)};
    for (const auto& [name, value] : job.command.environment.asKeyValueRange()) {
        lines << QString("$start.EnvironmentVariables[%1] = %2")
                     .arg(powerShellString(name), powerShellString(value));
    }
    lines << "$start.UseShellExecute = $false" << "$start.CreateNoWindow = $true"
          << "$start.RedirectStandardOutput = $true" << "$start.RedirectStandardError = $true"
          << "$job = [Diagnostics.Process]::Start($start)"
          << "$errors = $job.StandardError.BaseStream.CopyToAsync($log)"
          << "$job.StandardOutput.BaseStream.CopyTo($log)" << "$errors.Wait()"
          << "$job.WaitForExit()" << "exit $job.ExitCode";
    // Without the mark, Windows PowerShell reads a script in the system's code page.
    return "\xEF\xBB\xBF" + lines.join("\r\n").toUtf8() + "\r\n";
}

} // namespace

QString jobScriptPath(const DailyJob& job, Shell shell) {
    if (job.folder.contains('\n') || job.folder.contains('\r')) {
        throw Error::input({.code = "not-scheduled",
                            .summary = tr("No scheduler can take a folder with a line break in "
                                          "its name."),
                            .evidence = {job.folder},
                            .remedy = tr("Set SHAKEDOWN_HOME to another folder.")});
    }
    return job.folder + (shell == Shell::PowerShell ? "/job.ps1" : "/job.sh");
}

void writeJobScript(const DailyJob& job, Shell shell) {
    writeFile(jobScriptPath(job, shell),
              shell == Shell::PowerShell ? powerShellJobScript(job) : posixJobScript(job));
}

QString powerShellString(QString text) {
    static const QRegularExpression quote("(['‘’‚‛])");
    return "'" + text.replace(quote, "\\1\\1") + "'";
}

Captured askScheduler(const Command& command, const std::stop_token& stop) {
    constexpr double patience = 60;
    Command inEnglish = command;
    inEnglish.environment.insert("LC_ALL", "C");
    return capture(inEnglish, stop, patience);
}

void requireAccepted(const Captured& answer, const QString& summary) {
    if (!answer.end.succeeded()) {
        throw Error::blocked(
            {.code = "not-scheduled", .summary = summary, .evidence = answer.evidence()});
    }
}

} // namespace shakedown
