#include "causes/debug_menu.h"

#include "model/platform.h"
#include "model/text.h"
#include "widgets/questions.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace shakedown {

DebugMenu::DebugMenu(const RunState& state, QWidget* parent) : QMenu(parent), m_state(state) {
    const auto addDebugger = [this](const QString& title, Debugger debugger) {
        add(title, nameOf(debugger), [this, debugger] {
            attempt([test = subject(), debugger](const std::stop_token& stop) {
                startDebugger(test, debugger, stop);
                return debugger == Debugger::VisualStudio
                           ? tr("Visual Studio is opening. Press F5 there.")
                           : tr("It is loaded in a terminal. Type “run” there.");
            });
        });
    };
    if (onWindows) {
        addDebugger(tr("Open in Visual Studio"), Debugger::VisualStudio);
    }
    addDebugger(tr("Start gdb in a terminal"), Debugger::Gdb);
    addDebugger(tr("Start lldb in a terminal"), Debugger::Lldb);
    add(tr("Open a terminal there"), "terminal", [this] {
        attempt([test = subject()](const std::stop_token& /*stop*/) {
            openTerminal(test);
            return tr("A terminal has opened, with the test's folder and variables.");
        });
    });
    addSeparator();
    add(tr("Add to VS Code's launch.json…"), "vsCode", [this] { askWhereToExport(Ide::VsCode); });
    add(tr("Add to Visual Studio's launch.vs.json…"), "launchVs",
        [this] { askWhereToExport(Ide::VisualStudio); });
    addSeparator();
    add(tr("Copy for bash"), "copyBash", [this] { copy(Shell::Bash); });
    add(tr("Copy for PowerShell"), "copyPowerShell", [this] { copy(Shell::PowerShell); });
    add(tr("Copy for cmd"), "copyCmd", [this] { copy(Shell::Cmd); });
}

DebugSubject DebugMenu::subject() const {
    return debugSubjectOf(m_state.run(), m_state.folder(), m_test);
}

void DebugMenu::add(const QString& title, const char* name, const std::function<void()>& action) {
    addAction(title, this, action)->setObjectName(name);
}

void DebugMenu::attempt(const std::function<QString(const std::stop_token&)>& work) {
    m_working.start([work](const std::stop_token& stop, auto&&) { return work(stop); },
                    [this](const QString& said) { emit done({.summary = said}); },
                    [this](const Diagnosis& why) { emit failed(why); });
}

void DebugMenu::askWhereToExport(Ide ide) {
    const DebugSubject test = subject();
    const auto write = [this, test, ide](const QString& folder) {
        attempt([=](const std::stop_token& /*stop*/) {
            const QString name = exportLaunch(test, ide, folder);
            return tr("“%1” is now in %2.")
                .arg(name, QDir::toNativeSeparators(QDir(folder).filePath(launchFileOf(ide))));
        });
    };
    askForFolder(parentWidget(), tr("The folder that you open in the IDE"), write,
                 QFileInfo(test.project).isDir() ? test.project : QDir::homePath());
}

void DebugMenu::copy(Shell shell) {
    const QString line = shellLine(subject().command, shell);
    if (line.isEmpty()) {
        emit failed({.summary = tr("cmd cannot take this command, which has a line break in it."),
                     .remedy = tr("Copy it for PowerShell instead.")});
        return;
    }
    QGuiApplication::clipboard()->setText(line);
    emit done({.summary = tr("The command is copied.")});
}

} // namespace shakedown
