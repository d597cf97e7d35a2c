#include "formats/compiler_messages.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qsizetype longestText = 2000;

/// Each pattern names `text`, and may name `file`, `line`, `severity` and `code`.
const std::vector<QRegularExpression>& messagePatterns() {
    static const std::vector<QRegularExpression> patterns{
        QRegularExpression(R"(^CMake (?:Deprecation )?(?<severity>Error|Warning)(?: \(dev\))?)"
                           R"((?: (?:at|in) (?<file>.+?)(?::(?<line>\d+)(?: \(.*\))?)?)?:)"
                           R"((?: (?<text>.*))?$)"),
        QRegularExpression(
            R"(^(?<file>\S.*?):(?<line>\d+)(?::\d+)?: (?:fatal )?)"
            R"((?<severity>error|warning|ERROR|WARNING)(?:\[(?<code>\w+)\])?: (?<text>.*)$)"),
        // MSBuild's form, which MSVC, clang-cl and nvcc print. MSBuild adds a node and a project.
        QRegularExpression(R"(^(?:\d+>)?(?<file>\S.*?)\((?<line>\d+)(?:[,-]\d+)*\) ?: (?:fatal )?)"
                           R"((?<severity>error|warning)(?: #[\w-]+| (?<code>[A-Z]+\d+))? ?: )"
                           R"((?<text>.*?)(?: \[[^[]*\.\w+proj\])?$)"),
        QRegularExpression(R"(^(?:\d+>)?(?:\S.*?: )?(?:fatal |Command line )?)"
                           R"((?<severity>error|warning) (?<code>[A-Z]+\d+) ?: )"
                           R"((?<text>.*?)(?: \[[^[]*\.\w+proj\])?$)"),
        QRegularExpression(R"(^(?:\S*ld: |.*\bld\.exe: )?(?:(?<file>\S.*?):(?<line>\d+):)?.*?)"
                           R"((?<text>(?:undefined reference to|multiple definition of) .*)$)"),
        QRegularExpression(R"(^.*\bld(?:\.\w+)?: (?<text>cannot (?:find|open) .*)$)"),
        QRegularExpression(R"(^(?!collect2)(?<text>[\w+./-]+: (?:fatal )?)"
                           R"((?<severity>error|warning): (?!linker command failed).*)$)"),
    };
    return patterns;
}

std::optional<BuildMessage> parseMessage(const LogLine& line) {
    for (const QRegularExpression& pattern : messagePatterns()) {
        const auto match = pattern.match(line.text);
        if (match.hasMatch()) {
            const bool warning = match.captured("severity").toLower() == "warning";
            const QString code = match.captured("code");
            const QString text = (code.isEmpty() ? code : code + ": ") + match.captured("text");
            return BuildMessage{.severity = warning ? Severity::Warning : Severity::Error,
                                .file = match.captured("file"),
                                .line = match.captured("line").toInt(),
                                .text = clipped(text, longestText),
                                .output = {.begin = line.begin, .end = line.end}};
        }
    }
    return std::nullopt;
}

bool introducesMessage(const QString& text) {
    static const QRegularExpression context(
        R"(^In file included from |^\S.*: (?:In |At global scope|in function)|)"
        R"(^\S.*:\d+: +(?:recursively )?required )");
    return context.match(text).hasMatch();
}

} // namespace

CompilerMessageReader::CompilerMessageReader(std::function<void(BuildMessage)> sink)
    : m_sink(std::move(sink)) {}

void CompilerMessageReader::read(const LogLine& line) {
    const bool indented = line.text.isEmpty() || line.text.startsWith(' ');
    if (m_open &&
        (indented || line.text.contains(": note: ") || line.text.contains("): message : "))) {
        m_open->output.end = line.end;
        // CMake's first line only says where; the message is the indented text below it.
        if (m_fromCMake && !line.text.isEmpty() && m_open->text.size() < longestText) {
            m_open->text = (m_open->text + " " + line.text).simplified();
        }
        return;
    }
    finish();
    if (indented) {
        return;
    }
    m_open = parseMessage(line);
    if (m_open) {
        m_fromCMake = line.text.startsWith("CMake ");
        m_open->output.begin = m_contextBegin.value_or(line.begin);
        m_contextBegin.reset();
    } else if (introducesMessage(line.text)) {
        m_contextBegin = m_contextBegin.value_or(line.begin);
    } else {
        m_contextBegin.reset();
    }
}

void CompilerMessageReader::finish() {
    if (m_open) {
        m_sink(*m_open);
        m_open.reset();
    }
}

} // namespace shakedown
