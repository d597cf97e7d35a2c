#include "ci/planning/effects.h"

#include <QRegularExpression>

namespace shakedown::planning {
namespace {

using Change = FileChange::Kind;

enum class Operands { None, All, AllButFirst, First, Second, Last };

struct FileSyntax {
    Change kind = Change::Write;
    Operands changed = Operands::All;
    QString targets; ///< Options that name what is changed, in place of the operands.
    QString valued;  ///< Other options that take a value.
};

const QHash<QString, FileSyntax>& fileSyntaxes() {
    using enum Operands;
    static const QList<std::pair<QString, FileSyntax>> rows{
        {"rm rmdir unlink shred del erase rd remove-item ri", {Change::Delete, All}},
        {"mv move move-item mi ren rename-item",
         {Change::Write, Last, "-t --target-directory -Destination"}},
        {"rsync ditto", {Change::Write, Last}},
        {"cp copy copy-item cpi install",
         {Change::Write, Last, "-t --target-directory -Destination", "-m -o -g"}},
        {"ln", {Change::Adjust, Last, "-t"}},
        {"xcopy robocopy", {Change::Write, Second}},
        {"mklink icacls takeown", {Change::Adjust, First}},
        {"mkdir md touch truncate mkfifo", {Change::Adjust, All, "", "-m -s -d -r"}},
        {"chmod chown chgrp", {Change::Adjust, AllButFirst}},
        {"tee strip", {Change::Write, All}},
        {"new-item ni set-content add-content clear-content out-file tee-object",
         {Change::Write, First, "-Path -LiteralPath -FilePath"}},
        {"expand-archive compress-archive", {Change::Write, Second, "-DestinationPath"}},
        {"unzip", {Change::Write, None, "-d"}},
        {"zip", {Change::Write, First}},
        {"7z 7za gpg gcc g++ cc c++ clang clang++", {Change::Write, None, "-o"}},
        {"patch", {Change::Adjust, First, "-d --directory", "-i -p"}},
        {"cmake", {Change::Write, None, "-B"}},
        {"venv virtualenv", {Change::Write, Last, "", "-p --python"}},
        {"pip pip3", {Change::Write, None, "-t --target --prefix --root"}}};
    static const QHash<QString, FileSyntax> all = [] {
        QHash<QString, FileSyntax> byName;
        for (const auto& [names, syntax] : rows) {
            for (const QString& name : names.split(' ')) {
                byName.insert(name, syntax);
            }
        }
        return byName;
    }();
    return all;
}

QStringList chosen(const QStringList& operands, Operands which) {
    switch (which) {
    case Operands::All:
        return operands;
    case Operands::AllButFirst:
        return operands.mid(1);
    case Operands::First:
        return operands.mid(0, 1);
    case Operands::Second:
        return operands.mid(1, 1);
    case Operands::Last:
        return operands.size() > 1 ? QStringList(operands.last()) : QStringList(".");
    case Operands::None:
        break;
    }
    return {};
}

QList<FileChange> each(Change kind, const QStringList& paths) {
    QList<FileChange> changes;
    for (const QString& word : paths) {
        for (const QString& path : withBracesExpanded(word)) {
            if (!path.isEmpty() && path != "-") {
                changes << FileChange{kind, path};
            }
        }
    }
    return changes;
}

QList<FileChange> bySyntax(Invocation call, const FileSyntax& syntax) {
    static const QString cmdletOptions = " -Value -Encoding -ItemType -Type -ErrorAction -ea "
                                         "-Filter -Include -Exclude -Name -Target "
                                         "-InputObject";
    static const QRegularExpression recursive(
        R"((?i) (?:-[dfiv]*r\w*|--recursive|(?:/\w)*/s(?:/\w)*) )");
    static const QRegularExpression moves(R"(\A(?:mv|move|mi|ren))");
    static const QRegularExpression flagsThenTarget(R"(\A-[a-su-z]+t\z)");
    const QString program = call.program();
    if (call.dialect == Dialect::Sh && syntax.targets.startsWith("-t ")) {
        call.arguments.replaceInStrings(flagsThenTarget, "-t");
    }
    QStringList operands = call.operands(syntax.targets + ' ' + syntax.valued + cmdletOptions);
    QStringList paths = call.valuesOf(syntax.targets);
    const bool folders = program.endsWith("venv") || program == "virtualenv" ||
                         (program == "install" && call.arguments.contains("-d"));
    if (operands.isEmpty() && syntax.kind == Change::Delete &&
        call.dialect == Dialect::PowerShell) {
        operands = call.input.split('\n');
    }
    const bool last = paths.isEmpty();
    if (last) {
        paths = chosen(operands, folders ? Operands::All : syntax.changed);
    }
    const bool tree = syntax.kind == Change::Delete && call.says(recursive);
    QList<FileChange> changes = each(tree ? Change::DeleteTree : syntax.kind, paths);
    if (moves.match(program).hasMatch()) {
        changes += each(Change::Delete, operands.mid(0, operands.size() - int{last}));
    }
    return changes;
}

QList<FileChange> ofTar(const Invocation& call) {
    static const QRegularExpression extracts(R"(\A -?[a-zA-Z]*x| -[a-zA-Z]*x\w* | --extract )");
    static const QRegularExpression creates(R"(\A -?[a-zA-Z]*c[a-zA-Z]*f )");
    if (call.says(extracts)) {
        return each(Change::Write, {call.valueOf("-C --directory").value_or(".")});
    }
    if (call.arguments.contains("--create") || call.arguments.contains("-c")) {
        return each(Change::Write, call.valuesOf("-f --file"));
    }
    return each(Change::Write, call.says(creates) ? call.arguments.mid(1, 1) : QStringList());
}

QList<FileChange> ofGit(const Invocation& call) {
    static const QStringList changing{"clean", "reset", "checkout", "pull",  "apply",
                                      "stash", "init",  "switch",   "merge", "restore"};
    const QStringList operands = call.operands("-C -c -b --branch --depth -o -j --jobs --filter");
    const QString folder = call.valueOf("-C").value_or(".");
    if (operands.value(0) == "clone") {
        return each(Change::Write, {operands.value(2, folder)});
    }
    if (operands.value(0) == "init" && operands.size() > 1) {
        return each(Change::Adjust, {folder, operands[1]});
    }
    if (operands.mid(0, 2) == QStringList{"worktree", "add"}) {
        return each(Change::Adjust, {folder, operands.value(2)});
    }
    static const QRegularExpression discards(
        R"( (?:clean|restore) | reset .*--hard | (?:checkout|switch) (?:.* )?(?:-f|--force|--|\.) )");
    if (changing.contains(operands.value(0)) && call.says(discards)) {
        return each(Change::DeleteTree, {folder});
    }
    return each(Change::Adjust, {changing.contains(operands.value(0)) ? folder : QString()});
}

/// The folders of the machine that a container may write to.
QList<FileChange> ofContainer(const Invocation& call) {
    static const QRegularExpression volume(R"(\A((?:[A-Za-z]:)?[^:]*[/\\][^:]*):(?!.*:ro\b))");
    static const QRegularExpression mount(
        R"(\A(?!.*\b(?:readonly|ro)\b).*\b(?:source|src)=([^,]*))");
    QStringList paths;
    for (const QString& value : call.valuesOf("-v --volume --mount")) {
        paths << (value.contains("type=") ? mount : volume).match(value).captured(1);
    }
    return each(Change::Adjust, paths);
}

} // namespace

QList<FileChange> changesOf(const Invocation& call) {
    static const QRegularExpression inPlace(R"( (?:-[a-zA-Z]{0,2}i\S*|--in-place\S*) )");
    const QString program = call.program();
    if (program == "tar" || program == "bsdtar") {
        return ofTar(call);
    }
    if (program == "git") {
        return ofGit(call);
    }
    if (program == "docker" || program == "podman") {
        return ofContainer(call);
    }
    if ((program == "sed" || program == "perl") && call.says(inPlace)) {
        QStringList operands = call.operands("-e -f --expression");
        operands.removeAll(QString());
        return each(Change::Adjust, operands.mid(call.valueOf("-e -f --expression") ? 0 : 1));
    }
    if (program == "dd") {
        return each(Change::Write, call.arguments.filter(QRegularExpression("\\Aof="))
                                       .replaceInStrings(QRegularExpression("\\Aof="), {}));
    }
    if (const std::optional<QString> saved = downloadOf(call)) {
        return each(Change::Write, {*saved});
    }
    const auto syntax = fileSyntaxes().constFind(program);
    return syntax == fileSyntaxes().cend() ? QList<FileChange>() : bySyntax(call, *syntax);
}

std::optional<QString> downloadOf(const Invocation& call) {
    static const QStringList cmdlets{"invoke-webrequest", "iwr", "invoke-restmethod", "irm"};
    static const QRegularExpression curlFile(R"( (?:-[a-zA-Z]*o |--output |-[fksLS]*o)(\S+))");
    static const QRegularExpression curlKeepsName(R"( (?:-[a-zA-Z]*O[a-zA-Z]*|--remote-name) )");
    static const QRegularExpression wgetFile(R"( (?:-[a-zA-Z]*O ?|--output-document[= ])(\S+))");
    const QString program = call.program();
    const bool wget = program == "wget";
    if (!wget && program != "curl" && !cmdlets.contains(program)) {
        return std::nullopt;
    }
    if (cmdlets.contains(program) || call.arguments.contains("-OutFile", Qt::CaseInsensitive)) {
        return call.valueOf("-OutFile").value_or("-");
    }
    const QString named =
        (wget ? wgetFile : curlFile).match(' ' + call.arguments.join(' ')).captured(1);
    if (!named.isEmpty()) {
        return named;
    }
    if (!wget && !call.says(curlKeepsName)) {
        return "-";
    }
    const QString address = call.arguments.filter("://").value(0, unknownText);
    return call.valueOf(wget ? "-P --directory-prefix" : "--output-dir").value_or(".") + '/' +
           address.section('?', 0, 0).section('/', -1);
}

} // namespace shakedown::planning
