#include "formats/failure_text.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qsizetype longestMessage = 4000;
constexpr qsizetype mostLines = 40;

QRegularExpressionMatch matchLocation(const QString& line) {
    // "program: " comes first in glibc's assert.
    static const QRegularExpression location(
        R"(^(?:[\w.+-]+: )?(?:unknown file|(?<file>(?:[A-Za-z]:)?[^\s:][^:]*\.\w{1,5}))"
        R"((?::(?<line>\d+)(?::\d+)?|\((?<msvcLine>\d+)\))): ?(?<text>.*)$)");
    return location.match(line);
}

/// "no error", "0 fail(s)", "3 passed, 0 failed", "Failures: 0". Not "test 0 failed".
const QRegularExpression& denialOfFailure() {
    static const QRegularExpression denial(
        R"(\b(?:no|without) (?:error|failure)|(?<![\w.])0 (?:error|fail|failure)(?:s|\(s\)))"
        R"(|(?:^|[,:;(] ?)0 (?:tests? )?failed|\b(?:errors|failures|failed) ?[:=] ?0(?=$|[,;)]))",
        QRegularExpression::CaseInsensitiveOption);
    return denial;
}

bool soundsLikeFailure(const QString& text) {
    static const QRegularExpression words("fail|error|assert|expect|mismatch",
                                          QRegularExpression::CaseInsensitiveOption);
    return text.contains(words) && QString(text).remove(denialOfFailure()).contains(words);
}

/// The first line that sounds like a failure. A program that denies errors uses those words for
/// checks that pass too, so there a count of failures is the safer line.
QString tellingLineOf(const QStringList& lines) {
    static const QRegularExpression count(R"((?<![\w.])[1-9]\d* (?:fail(?:ed|ure|s|\b)|errors?\b))",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto first = std::ranges::find_if(lines, soundsLikeFailure);
    if (first == lines.end()) {
        return {};
    }
    const auto counting =
        std::ranges::find_if(lines, [](const QString& line) { return line.contains(count); });
    const auto denies = [](const QString& line) {
        return line.contains(denialOfFailure());
    };
    return counting != lines.end() && std::any_of(lines.begin(), counting, denies) ? *counting
                                                                                   : *first;
}

/// EXPECT_EQ prints each operand, with "Which is:" below one that is not a literal. It does not say
/// which is expected: a literal is, and otherwise the second, as in GoogleTest's own guide.
bool readEquality(Failure& failure) {
    static const QRegularExpression equality(
        R"(Expected equality of these values:\n  (.*)(?:\n    Which is: (.*))?)"
        R"(\n  (.*)(?:\n    Which is: (.*))?)");
    const auto match = equality.match(failure.message);
    if (!match.hasMatch()) {
        return false;
    }
    failure.actual = match.captured(match.hasCaptured(2) ? 2 : 1);
    failure.expected = match.captured(match.hasCaptured(4) ? 4 : 3);
    const bool firstIsNamedExpected = match.captured(1).contains("expected", Qt::CaseInsensitive);
    if (match.hasCaptured(4) && (!match.hasCaptured(2) || firstIsNamedExpected)) {
        std::swap(failure.actual, failure.expected);
    }
    return true;
}

void readValues(Failure& failure) {
    constexpr auto options =
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption;
    static const std::array forms{
        QRegularExpression(R"(^\s*expected: *(?<expected>.*)\n\s*(?:actual|got): *(?<actual>.*))",
                           options),
        QRegularExpression(R"(^\s*actual: *(?<actual>.*)\n\s*expected: *(?<expected>.*))", options),
        QRegularExpression(R"(^\s*(?:actual +\(.*\) *|got|left): (?<actual>.*)\n)"
                           R"(\s*(?:expected(?: +\(.*\))? *|right): (?<expected>.*))",
                           options),
        QRegularExpression(R"(with expansion:\n *(?<actual>.+?) == (?<expected>.+))"),
        QRegularExpression(R"(has failed \[(?<actual>.+?) != (?<expected>.+)\])"),
        QRegularExpression(R"(\A(?:AssertionError: )?assert (?<actual>.+?) == (?<expected>.+))"),
        QRegularExpression(R"(evaluates to (?<actual>.*),\n.* evaluates to (?<expected>.*), and)"),
        // Unity puts the test's own message after a full stop.
        QRegularExpression(R"(\bExpected (?<expected>.+?) Was (?<actual>'.*?'|.+?)(?:\. |$))",
                           QRegularExpression::MultilineOption),
        QRegularExpression(R"(\bexpected:? (?<expected>.+?),? (?:but )?(?:actual|got|was):? )"
                           R"((?<actual>.+))",
                           options),
    };
    if (readEquality(failure)) {
        return;
    }
    for (const QRegularExpression& form : forms) {
        if (const auto match = form.match(failure.message); match.hasMatch()) {
            failure.expected = match.captured("expected");
            failure.actual = match.captured("actual");
            return;
        }
    }
}

/// GoogleTest's message is all that follows, up to the next failure; others indent theirs.
Failure failureAt(const QStringList& lines, qsizetype at) {
    const auto match = matchLocation(lines[at]);
    const bool googleTest = opensGoogleTestFailure(lines[at]);
    QStringList message(match.captured("text"));
    if (googleTest) {
        message = QStringList(message.first().section(": ", 1));
    }
    for (const QString& line : lines.mid(at + 1, mostLines)) {
        const bool continues =
            googleTest ? !opensGoogleTestFailure(line) && !line.startsWith("[  FAILED  ]")
                       : line.startsWith(' ') || line.startsWith('\t');
        if (!continues) {
            break;
        }
        message << line;
    }
    return failureFrom(message.join('\n'), match.captured("file"),
                       (match.captured("line") + match.captured("msvcLine")).toInt());
}

} // namespace

bool opensGoogleTestFailure(const QString& line) {
    // Built with MSVC it says `file(line): error: message`, for Visual Studio to link.
    static const QRegularExpression msvc(R"((?:\.\w+\(\d+\)|^unknown file): error: )");
    return line.contains(':') &&
           (line.endsWith(u": Failure") || (line.contains(u": error: ") && line.contains(msvc))) &&
           matchLocation(line).hasMatch();
}

Failure findFailure(const QStringList& lines) {
    std::optional<qsizetype> likely;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString text = matchLocation(lines[at]).captured("text");
        if (opensGoogleTestFailure(lines[at])) {
            return failureAt(lines, at);
        }
        // Unity prints every test as "file:line:name:PASS", whatever the name says.
        if (!likely && soundsLikeFailure(text) && !text.endsWith(":PASS")) {
            likely = at;
        }
    }
    if (likely) {
        return failureAt(lines, *likely);
    }
    const QString telling = tellingLineOf(lines);
    if (telling.isEmpty()) {
        return {};
    }
    static const QRegularExpression windowsAssert(
        R"(^Assertion failed: .*, file (.+), line (\d+))");
    const auto place = windowsAssert.match(telling);
    return failureFrom(telling, place.captured(1), place.captured(2).toInt());
}

Failure failureFrom(const QString& message, const QString& file, int line) {
    Failure failure{clipped(message.trimmed(), longestMessage), file, line};
    readValues(failure);
    return failure;
}

bool tellsOfFailedLoad(const QString& text) {
    return text.contains(": error while loading shared libraries: ") ||
           text.contains("err:module:import_dll Library");
}

bool tellsOfLostGpu(const QString& text) {
    static const QRegularExpression signs(
        "illegal memory access|misaligned address|device-side assert|unspecified launch failure|"
        "an illegal instruction was encountered|launch timed out and was terminated|"
        "(?:cuda|hip)Error(?:Illegal(?:Address|Instruction)|MisalignedAddress|Assert|"
        "LaunchFailure|LaunchTimeout)|CUDA_ERROR_(?:ILLEGAL_(?:ADDRESS|INSTRUCTION)|"
        "MISALIGNED_ADDRESS|ASSERT|LAUNCH_FAILED|LAUNCH_TIMEOUT)|VK_ERROR_DEVICE_LOST|"
        "DXGI_ERROR_DEVICE_(?:REMOVED|HUNG)");
    return signs.match(text).hasMatch();
}

} // namespace shakedown
