#include "ci/consoles/build_errors.h"

#include "ci/consoles/ctest_lines.h"
#include "ci/consoles/line_tests.h"

#include <QRegularExpression>

namespace shakedown::consoles {
namespace {

constexpr std::size_t mostErrors = 100;
constexpr qsizetype mostErrorLines = 60;
constexpr qsizetype longestError = 8000;

/// Every form has a colon, and one of these words next to a colon or a space.
bool mayBeError(QStringView text) {
    if (!text.contains(':')) {
        return false;
    }
    for (qsizetype at = text.indexOf(u"rror"); at > 0; at = text.indexOf(u"rror", at + 4)) {
        if ((at == 1 || text[at - 2] == ' ') && at + 4 < text.size() &&
            QStringView(u": [").contains(text[at + 4])) {
            return true;
        }
    }
    return text.contains(u": ERROR: ") || text.contains(u"undefined reference to") ||
           text.contains(u"multiple definition of") || text.contains(u": cannot ") ||
           leads(text, u"Undefined symbols for ");
}

} // namespace

BuildErrors::BuildErrors() : m_reader([this](BuildMessage message) { keep(std::move(message)); }) {}

void BuildErrors::read(const LogLine& line) {
    const QString& text = line.text;
    if (m_errors.size() == mostErrors) {
        return;
    }
    // MSBuild indents the number of the node that speaks.
    static const QRegularExpression node(R"(^ +(?=\d+>))");
    const bool indented = text.isEmpty() || text[0] == ' ';
    const bool ofNode = indented && QStringView(text).left(8).contains('>') && text.contains(node);
    if (!m_printed.isEmpty()) {
        const bool quotesRust = m_other && !indented && text[0].isDigit();
        if ((indented && !ofNode) || quotesRust || text.contains(u": note: ") ||
            text.contains(u"): message : ")) {
            if (m_printed.size() < mostErrorLines) {
                m_printed << text;
                if (!readOtherForm(line)) {
                    m_reader.read(line);
                }
            }
            return;
        }
        endMessage();
    }
    if ((indented && !ofNode) || !mayBeError(text) || verbosePrefix(text).first > 0) {
        return;
    }
    m_printed = {text};
    if (leads(text, u"error[") || leads(text, u"error: ") || leads(text, u"Undefined symbols ")) {
        m_other = {.text = text, .output = {.begin = line.begin, .end = line.end}};
    } else {
        m_reader.read({text.trimmed().left(2000), line.begin, line.end});
    }
}

bool BuildErrors::readOtherForm(const LogLine& line) {
    static const QRegularExpression arrow(R"(^ +--> (.+?):(\d+):\d+$)");
    if (!m_other) {
        return false;
    }
    m_other->output.end = line.end;
    if (m_printed.size() != 2) {
        return true;
    }
    if (const auto match = arrow.match(line.text); match.hasMatch()) {
        m_other->file = match.captured(1);
        m_other->line = match.captured(2).toInt();
        static const QRegularExpression label(R"(^error(?:: |\[(\w+)\](?=:)))");
        m_other->text.replace(label, "\\1");
    } else if (m_other->text.startsWith('U')) {
        m_other->text += ' ' + line.text.trimmed().remove(", referenced from:");
    }
    return true;
}

void BuildErrors::endMessage() {
    m_reader.finish();
    // Any program may say "error: ". rustc goes on to say where.
    if (const std::optional<BuildMessage> other = std::exchange(m_other, std::nullopt);
        other && (!other->file.isEmpty() || !other->text.startsWith("error: "))) {
        keep(*other);
    }
    m_printed.clear();
}

void BuildErrors::keep(BuildMessage message) {
    const auto isSame = [&message](const SeenMessage& seen) {
        return seen.message.line == message.line && seen.message.file == message.file &&
               seen.message.text == message.text;
    };
    // Any program may say "name: error: ", as argparse does.
    static const QRegularExpression stranger(
        R"(^(?!\S*(?:cc|\+\+|clang|\bld|lld|link|lto|ninja|\bar\b|\bas\b|windres|fortran))\S+: (?:fatal )?error: )");
    if (message.severity == Severity::Error && m_errors.size() < mostErrors &&
        !(message.file.isEmpty() && message.text.contains(stranger)) &&
        std::ranges::none_of(m_errors, isSame)) {
        m_errors.push_back({std::move(message), m_printed.join('\n').left(longestError).trimmed()});
    }
}

void BuildErrors::forget(const LogSpan& span) {
    endMessage();
    std::erase_if(m_errors, [&span](const SeenMessage& seen) {
        return seen.message.output.begin >= span.begin && seen.message.output.begin < span.end;
    });
}

std::vector<SeenMessage> BuildErrors::take() {
    endMessage();
    return std::exchange(m_errors, {});
}

} // namespace shakedown::consoles
