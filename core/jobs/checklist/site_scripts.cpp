#include "jobs/checklist/site_scripts.h"

#include "environment/python_environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

QString scriptWord(QString word) {
    return onWindows ? '"' + word.replace('%', "%%") + '"' : quotedForSh(word);
}

QString scriptPath(const QString& path) {
    return scriptWord(QDir::toNativeSeparators(path));
}

/// Returns its file.
QString writeSiteScript(const QString& stem, const QStringList& lines) {
    if (onWindows) {
        const QStringList start{"@echo off", R"("%SystemRoot%\System32\chcp.com" 65001 >nul)"};
        writeFile(stem + ".cmd", ((start + lines).join("\r\n") + "\r\n").toUtf8());
        return stem + ".cmd";
    }
    writeFile(stem, ("#!/bin/sh\n" + lines.join('\n') + "\n").toUtf8());
    QFile::setPermissions(stem, QFile::permissions(stem) | QFile::ExeOwner);
    return stem;
}

/// Runs `program` with the script's own arguments between the others.
QString handOverTo(const QString& program, const QString& before, const QString& after = {}) {
    const QStringList words{scriptPath(program), before, onWindows ? "%*" : R"("$@")", after};
    return (onWindows ? "" : "exec ") + words.join(' ');
}

QStringList refusalLines(const QString& why) {
    return {"echo " + scriptWord(why) + " >&2", onWindows ? "exit /b 1" : "exit 1"};
}

/// conda refuses a line that names another environment beside the `--prefix` that this adds.
QStringList condaShimLines(const QString& conda, const QString& prefix) {
    const QString aim = "--prefix " + scriptPath(prefix);
    const QList<std::pair<QStringList, QString>> allowed{
        {{"install", "update", "upgrade", "remove", "uninstall"},
         handOverTo(conda, {}, "--yes " + aim)},
        {{"list"}, handOverTo(conda, {}, aim)},
        {{"info", "search", "--version"}, handOverTo(conda, {})}};
    QStringList lines;
    for (const auto& [verbs, call] : allowed) {
        if (onWindows) {
            for (const QString& verb : verbs) {
                lines << R"(if "%~1"==")" + verb + R"(" goto )" + verbs.first();
            }
        } else {
            lines << "case $1 in " + verbs.join('|') + ") " + call + ";; esac";
        }
    }
    lines += refusalLines(tr("Here conda only installs, into an environment that is made and "
                             "active. Name channels with -c."));
    for (const auto& [verbs, call] : allowed) {
        if (onWindows) {
            lines << ":" + verbs.first() << call << "exit /b %errorlevel%";
        }
    }
    return lines;
}

/// A batch file that starts another without `call`, as `pip` is here, never goes on. So each line
/// has a file of its own.
Command batchInstallation(const SiteEnvironment& site, QString text) {
    static const QRegularExpression argument(R"(%(?=\d))"); // As in a URL's %2B.
    QStringList calls;
    for (const QString& line : text.replace(argument, "%%").split('\n', Qt::SkipEmptyParts)) {
        const QString name = "line" + QString::number(calls.size() / 2 + 1);
        writeSiteScript(site.scratch + "/" + name, {line});
        calls << R"(call "%~dp0)" + name + R"(.cmd")"
              << "if %errorlevel% neq 0 exit /b %errorlevel%";
    }
    return site.command(writeSiteScript(site.scratch + "/install", calls), {});
}

} // namespace

void writeInstallerShims(const SiteEnvironment& site, const QString& conda) {
    const QString python = pythonIn(site.prefix, site.kind);
    const QString folder = site.shims() + "/";
    for (const char* name : {"pip", "pip3"}) {
        writeSiteScript(folder + name, {handOverTo(python, "-I -m pip")});
    }
    for (const char* name : {"python", "python3"}) {
        if (!onWindows || name != QFileInfo(python).baseName()) {
            writeSiteScript(folder + name, {handOverTo(python, {})});
        }
    }
    // A script or a Makefile would otherwise find the user's own, which has other packages.
    writeSiteScript(
        folder + "pytest",
        {handOverTo(site.prefix + (onWindows ? "/Scripts/pytest.exe" : "/bin/pytest"), {})});
    for (const char* name : {"conda", "mamba", "micromamba"}) {
        writeSiteScript(folder + name,
                        conda.isEmpty() ? refusalLines(tr("This entry has a venv. For conda, make "
                                                          "its package_type conda."))
                                        : condaShimLines(conda, site.prefix));
    }
    // It overrides the places that the user's own settings of pip may name.
    const QByteArray here = "user = false\ntarget =\nprefix =\nroot =\n";
    writeFile(site.prefix + (onWindows ? "/pip.ini" : "/pip.conf"),
              "[global]\n" + here + "[install]\n" + here);
}

QString writeActivation(const SiteEnvironment& site) {
    const QString prefix = scriptPath(site.prefix);
    QStringList lines{"unset PYTHONPATH PYTHONHOME PYTHONOPTIMIZE VIRTUAL_ENV CONDA_PREFIX",
                      "PATH=" + prefix + "/bin:$PATH"};
    if (site.kind == PythonKind::Conda) {
        lines << "export CONDA_PREFIX=" + prefix
              << "for hook in " + prefix + "/etc/conda/activate.d/*.sh; do"
              << R"([ -f "$hook" ] && . "$hook" >&2; done)";
    } else {
        lines << "export VIRTUAL_ENV=" + prefix;
    }
    lines << "export PATH=" + scriptPath(site.shims()) + ":$PATH" << R"(exec "$@")";
    return writeSiteScript(site.scratch + "/activate", lines);
}

Command installationCommand(const SiteEnvironment& site, const QString& line) {
    QString text = QString(line).remove('\r');
    if (onWindows) {
        return batchInstallation(site, text);
    }
    // `set -e` goes on after a failure on the left of &&.
    static const QRegularExpression chain(
        R"(^([ \t]*(?!(?:if|elif|while|until|test|for|case)\b)[\w."/].*&&.*[^\s\\&|{(])[ \t]*$)",
        QRegularExpression::MultilineOption);
    if (!text.contains("<<")) {
        text.remove("\\\n").replace(chain, "\\1\ncase $? in 0) ;; *) exit 1;; esac");
    }
    const QString file = writeSiteScript(site.scratch + "/install", {text});
    const QStringList options =
        site.shell.endsWith("bash") ? QStringList{"-e", "-o", "pipefail"} : QStringList("-e");
    return site.command(site.shell, options + QStringList(file));
}

} // namespace shakedown::qa
