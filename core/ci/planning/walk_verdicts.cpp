#include "ci/planning/places.h"
#include "ci/planning/walk.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace shakedown::planning {

void Walk::point(const Script& script, qsizetype from, qsizetype to) {
    if (script.placed) {
        m_place = {&script, from, to};
    }
}

void Walk::raise(Harm harm) {
    if (m_around.inContainer && harm != Harm::Publishing && harm != Harm::Unread &&
        harm != Harm::Download) {
        return;
    }
    QString command = m_step.shell;
    if (const Script* script = m_place.script) {
        command = script->text.mid(m_place.from, m_place.to - m_place.from).replace("\\\n", " ");
        command = clipped(withoutCredentials(command.simplified()), 120);
        if (!script->file.isEmpty()) {
            const qsizetype line = QStringView(script->text).left(m_place.from).count('\n') + 1;
            command = QString("%1 (%2:%3)").arg(command, script->file, QString::number(line));
        }
    }
    if (harm == Harm::Download) {
        // What it would do is told by where it comes from.
        static const QRegularExpression reporter("codecov|coveralls|codacy");
        static const QRegularExpression llvm(R"(llvm\.sh)");
        harm = command.contains(reporter) ? Harm::Publishing : harm;
        if (m_around.inContainer && harm == Harm::Download) {
            return;
        }
        m_found.provides = m_found.provides || (harm == Harm::Download && !command.contains(llvm));
    }
    ++m_uncut;
    const auto same = std::ranges::find(m_found.hazards, command, &Hazard::command);
    if (same == m_found.hazards.end()) {
        m_found.hazards << Hazard{harm, command};
    } else {
        same->harm = std::max(same->harm, harm);
    }
}

Walk::Result Walk::run(const Invocation& call, std::optional<Language> language) {
    static const QStringList expected =
        QString("echo mkdir rm cp mv ln chmod tar unzip cmake make ninja wget apt apt-get tee set")
            .split(' ');
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    spend();
    const QList<Effect> effects = effectsOf(call);
    const QScopedValueRollback elevated(m_elevated,
                                        m_elevated || effects.contains(Effect::Elevates));
    if (effects.contains(Effect::Elevates)) {
        raise(Harm::Elevation);
    }
    if (const std::optional<Invocation> inner = language ? std::nullopt : unwrapped(call)) {
        // `retry` and its like may be given one of the script's own functions.
        const std::optional<Result> called = callByName(*inner);
        return called ? *called : run(*inner);
    }
    const auto place = m_place;
    if (const std::optional<Result> result = language ? std::nullopt : interpret(call)) {
        return *result;
    }
    m_place = place;
    const bool file =
        language || call.namesFolder() || (call.dialect == Dialect::Cmd && effects.isEmpty());
    std::optional<Result> result = file ? follow(call, language, false) : std::nullopt;
    if (file && call.dialect == Dialect::Cmd) {
        for (const char* suffix : {".bat", ".cmd"}) {
            Invocation batch = call;
            batch.path += suffix;
            result = result ? result : follow(batch, language, false);
        }
    }
    m_place = place;
    // A program of the project's own, or one that was just built.
    const Place where = placeOf(resolvedPath(call.path, call.folder), m_around.folders);
    if (file && effects.isEmpty() && where == Place::Inside && !m_embedded &&
        (!result || language == Language::Other)) {
        ++m_found.work;
    }
    judge(call, effects);
    return {expected.contains(call.program()) ? Truth::Expected : Truth::Unknown,
            result ? result->output : outputOf(call)};
}

void Walk::judge(const Invocation& call, const QList<Effect>& effects) {
    static const QRegularExpression pip(R"(\Apip[\d.]*\z)");
    static const QRegularExpression make(R"(\A(?:g|mingw32-)?make\z)");
    const QString program = call.program();
    if (effects == QList{Effect::Idle} && call.arguments.size() == 1 &&
        call.arguments.first().startsWith("--")) {
        return;
    }
    notePrefix(call, m_found.installPrefixes);
    // Any other way to install builds first.
    if (judgeInstallation(call) && call.arguments.contains("--install")) {
        return;
    }
    // What `make install` does is judged by its prefix alone.
    if (program.contains(make) && !installationOf(call) && followMake(call)) {
        return;
    }
    const bool placed = call.namesFolder();
    const Place where = placeOf(resolvedPath(call.path, call.folder), m_around.folders);

    // Only the job's own Python and its own copy of vcpkg install into the job's folders.
    const bool pipOutside =
        program.contains(pip) &&
        (m_elevated || (placed && where == Place::Outside && !call.arguments.contains("--user")));
    const bool vcpkgOutside = program == "vcpkg" &&
                              (!placed || where == Place::Outside || where == Place::Unresolved) &&
                              call.operands("--triplet").size() > 1;
    if (call.arguments.contains("install") && (pipOutside || vcpkgOutside)) {
        judgeEffect(pipOutside ? Effect::Installs : Effect::Packages, call);
        return;
    }
    for (const Effect effect : effects) {
        judgeEffect(effect, call);
    }
    // Under sudo, a program that nothing is known of may well be an installer.
    if (m_elevated && effects.isEmpty() && placed && changesOf(call).isEmpty()) {
        m_found.provides = true;
    }
    judgeFiles(call);
    callByPartialName(call);
}

void Walk::judgeEffect(Effect effect, const Invocation& call) {
    switch (effect) {
    case Effect::Tests:
    case Effect::Builds:
    case Effect::Prepares:
        m_found.tests = m_found.tests || effect == Effect::Tests;
        m_found.builds = m_found.builds || effect == Effect::Builds;
        ++m_found.work;
        break;
    case Effect::Tunes:
        raise(Harm::Machine);
        break;
    case Effect::Packages: {
        raise(Harm::Packages);
        const Wanted wanted = packagesOf(call);
        m_found.provides = m_found.provides || !wanted.whole;
        for (const PackageNeed& package : wanted.packages) {
            if (!m_found.packages.contains(package)) {
                m_found.packages << package;
            }
        }
        break;
    }
    case Effect::Installs:
        raise(Harm::Installation);
        m_found.provides = true;
        break;
    case Effect::Publishes:
        raise(Harm::Publishing);
        break;
    case Effect::Idle:
    case Effect::Elevates:
        break;
    }
}

/// Whether it is an installation beyond the job's folders.
bool Walk::judgeInstallation(const Invocation& call) {
    static const QRegularExpression cached(R"((?m)^CMAKE_INSTALL_PREFIX:\w+=([^\r\n]*))");
    Invocation staged = call;
    if (const Value root = m_state.variables.value("DESTDIR");
        root.exported && root.options.size() == 1) {
        staged.environment = overlaid({{"DESTDIR", root.options.first()}}, call.environment);
    }
    const std::optional<Installation> installation = installationOf(staged);
    if (!installation) {
        return false;
    }
    const QString& folder = installation->buildFolder;
    const Variables& prefixes = m_found.installPrefixes;
    // A preset's build folder is not known.
    const QString preset = call.program() == "cmake" ? prefixes.value(unknownText) : QString();
    QString prefix = installation->destination.value_or(prefixes.value(folder, preset));
    if (prefix.isEmpty()) {
        prefix = cached.match(textOfFile(folder + "/CMakeCache.txt")).captured(1);
    }
    const Place place = placeOf(prefix, m_around.folders);
    if (!m_elevated && (place == Place::Inside || place == Place::Temporary)) {
        return false;
    }
    judgeEffect(Effect::Installs, call);
    return true;
}

void Walk::judgeFind(const Invocation& call) {
    static const QRegularExpression test(R"([-(!].*)");
    static const QRegularExpression executes("-(?:exec|execdir|ok)");
    static const QRegularExpression end("[;+]");
    static const QStringList linkOptions{"-H", "-L", "-P"};
    qsizetype from = 0;
    while (linkOptions.contains(call.arguments.value(from))) {
        ++from;
    }
    const qsizetype to = call.arguments.indexOf(test, from);
    const QStringList roots = call.arguments.mid(from, to < 0 ? -1 : to - from);
    for (const QString& root : roots.isEmpty() ? QStringList(".") : roots) {
        if (call.arguments.contains("-delete")) {
            judgeChange({FileChange::Kind::DeleteTree, root}, call.folder);
        }
        for (qsizetype at = call.arguments.indexOf(executes); at >= 0;
             at = call.arguments.indexOf(executes, at + 1)) {
            Invocation inner = call.from(at + 1);
            inner.arguments = inner.arguments.mid(0, inner.arguments.indexOf(end));
            inner.arguments.replaceInStrings("{}", root + '/' + unknownText);
            inner.path.replace("{}", root + '/' + unknownText);
            run(inner);
        }
    }
}

void Walk::judgeFiles(const Invocation& call) {
    static const QStringList writers{"tee", "out-file", "add-content", "set-content", "tee-object"};
    static const QStringList preparing{"mkdir",          "md", "tar", "unzip", "7z",
                                       "expand-archive", "sed"};
    const QString program = call.program();
    if (program == "find") {
        judgeFind(call);
    }
    for (const FileChange& change : changesOf(call)) {
        judgeChange(change, call.folder);
        const QString path = resolvedPath(change.path, call.folder);
        // Later steps count on the folders and sources that it leaves in the workspace.
        if (preparing.contains(program) && !m_embedded &&
            path.startsWith(parentOf(m_around.folders.workspace) + '/')) {
            ++m_found.work;
        }
        if (writers.contains(program)) {
            const QStringList given = call.operands("-Encoding -Value -InputObject").mid(1);
            const QString value = call.valueOf("-Value -InputObject").value_or(given.value(0));
            write(path, call.input.isEmpty() ? value + '\n' : call.input);
        } else if (downloadOf(call)) {
            m_written[path] = downloadedText;
        }
    }
}

void Walk::judgeChange(const FileChange& change, const QString& folder) {
    using enum FileChange::Kind;
    static const QRegularExpression settings(
        R"(\A/(?:etc|proc|sys|var|dev|mnt|swapfile|usr/share/keyrings)\b|(?i)\Ahk)");
    const QString path = resolvedPath(change.path, folder);
    const Place place = placeOf(path, m_around.folders);
    const bool deletes = change.kind == Delete || change.kind == DeleteTree;
    if (!deletes && place == Place::Temporary) {
        m_temporaries << path;
    }
    // The user may keep something of that name there.
    const bool foreign = place == Place::Temporary && !m_temporaries.contains(path);
    if (place == Place::Unresolved && change.kind == DeleteTree && !m_embedded) {
        raise(Harm::BlindDeleting);
    } else if (deletes && (place == Place::Outside || place == Place::AllTemporary || foreign)) {
        raise(Harm::Deleting);
    } else if (place == Place::Outside) {
        raise(Harm::Writing);
        const bool software = !path.contains(settings);
        m_found.provides = m_found.provides || (change.kind == Write && software);
    }
}

} // namespace shakedown::planning
