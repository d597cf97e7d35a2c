#include "diagnose/stacks.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

std::optional<Frame> frameIn(const QString& line) {
    // A function's name and a path may both hold spaces, so a path is known by how it starts.
    static const QString place =
        R"((?<file>(?:/|\.\.?/|[A-Za-z]:[/\\]).*?|[^\s()]+?):(?<line>\d+)(?::\d+)?)";
    static const QString module = R"(\((?<module>[^()]*?)\+0x[0-9a-f]+\)(?: \(BuildId: \w+\))?)";
    static const QString number = R"(^ *#\d+ +(?:0x[0-9a-f]+ +(?:in )?)?)";
    static const std::array forms{
        // gdb
        QRegularExpression(
            number +
            R"((?<function>.+?) \([^()]*(?:\(.*\)[^()]*)?\)(?: at (?<file>.+):(?<line>\d+)| from (?<module>.+)|(?<=\(\)))$)"),
        // The sanitizers
        QRegularExpression(number + "(?<function>.+?) " + place + "(?: " + module + ")?$"),
        QRegularExpression(number + "(?<function>.*?)(?: <null>(?::0)?)? ?" + module + "$"),
        QRegularExpression(number + "(?<function>.+)$"),
        // lldb
        QRegularExpression(
            R"(^[ *]*frame #\d+: 0x[0-9a-f]+(?: (?<module>[^`]+)(?:`(?<function>.+?))?)?(?: \+ \d+)?(?: at (?<file>.+?):(?<line>\d+)(?::\d+)?)?(?: \[\w+\])*$)"),
        // compute-sanitizer, then its form before CUDA 12
        QRegularExpression(
            R"(^=+ +(?:at |Device Frame: ?|(?:and )?\w+ access at |Error: Race reported between \w+ access at )(?<function>.+?)\+0x[0-9a-f]+(?: in (?<file>.+?):(?<line>\d+))?(?: \[.*\])?$)"),
        QRegularExpression(
            R"(^=+ +(?:at 0x[0-9a-f]+ in |(?:Device|Host) Frame: ?)(?:(?<file>[^:]+\.\w+):(?<line>\d+):)?(?<function>.*?)(?: in (?<file2>[^\[]+?):(?<line2>\d+))?(?: ?\[0x[0-9a-f]+\](?: in (?<module>.*))?)?$)")};
    for (const QRegularExpression& form : forms) {
        if (const QRegularExpressionMatch match = form.match(line); match.hasMatch()) {
            return Frame{.function = clipped(match.captured("function"), 300),
                         .file = match.captured("file") + match.captured("file2"),
                         .line = (match.captured("line") + match.captured("line2")).toInt(),
                         .module = match.captured("module")};
        }
    }
    return std::nullopt;
}

QString headingIn(QString line) {
    static const QRegularExpression decoration(
        R"(^[=* ]*(?:\d+==)?(?:(?:ERROR|WARNING): )?| (?:at |\()pc 0x.*| \(pid=\d+\)|:$)");
    return clipped(line.remove(decoration).trimmed(), 200);
}

} // namespace

QList<Stack> stacksIn(const QStringList& lines) {
    constexpr qsizetype mostStacks = 12;
    constexpr qsizetype mostFrames = 64;
    static const QRegularExpression undefined(R"(^(.+?):(\d+):\d+: runtime error: (.*))");
    static const QRegularExpression end(R"(^SUMMARY: |^========= (?:ERROR SUMMARY|$))");
    static const QRegularExpression aside(
        R"(^=+ {3,}in /|^==\d+==(?:The signal|Hint)|^\d+\t|: note: |^[ 0-9a-f^~]*$)");
    QList<Stack> stacks;
    Stack open;
    std::optional<Frame> onlyPlace; // UBSan gives a stack only when asked to.
    const auto close = [&] {
        if (!open.frames.isEmpty() && stacks.size() < mostStacks) {
            stacks << open;
        }
        open = {};
    };
    for (const QString& line : lines) {
        if (const std::optional<Frame> frame = frameIn(line)) {
            if (open.frames.size() < mostFrames) {
                open.frames << *frame;
            }
        } else if (const auto match = undefined.match(line); match.hasMatch() && !onlyPlace) {
            onlyPlace = {.file = match.captured(1), .line = match.captured(2).toInt()};
            open.title = match.captured(3);
        } else if (line.contains(end) || (onlyPlace && !line.contains(aside))) {
            break;
        } else if (!line.contains(aside)) {
            close();
            open.title = headingIn(line);
        }
    }
    if (onlyPlace && open.frames.isEmpty()) {
        open.frames << *onlyPlace;
    }
    close();
    return stacks;
}

} // namespace shakedown
