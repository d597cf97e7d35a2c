#include "ci/consoles/ctest_lines.h"

#include "ci/consoles/entry_output.h"

namespace shakedown::consoles {

std::optional<CTestLine> parseCTestLine(const QString& text) {
    static const QRegularExpression start(R"(^ *Start +(\d+): (.+?)(?: \(run \d+/\d+\))?$)");
    // On a terminal, --progress has left the beginning of the line there once already.
    static const QRegularExpression result(
        R"(^(?: *\d+/\d+ Test +#\d+: .*?(?= *\b\d+/\d+ Test +#|\d/\d+ Test +#))??)"
        R"( *(?:(\d+)/(\d+) +)?(?:Test|MemCheck) +#(\d+): (?!.*\d/\d+ Test +#)(.+?) ?\.*)"
        R"((   Passed.*|\*\*\*[A-Z].*|(?<=\.\.)(?:[A-Z][^*.]*\*\*\*Exception.*|Exit code 0x.*))$)");
    static const QRegularExpression progress(
        R"(^ *(\d+)/(\d+) Test +#(\d+): (.+?)(?: \(run \d+/\d+\))?$)");
    const QStringView rest = QStringView(text).trimmed();
    if (leads(rest, u"Start ")) {
        const auto match = start.match(text);
        return match.hasMatch() ? std::optional(CTestLine{.number = match.capturedView(1).toInt(),
                                                          .name = match.captured(2)})
                                : std::nullopt;
    }
    if (rest.isEmpty() || !(rest[0].isDigit() || rest[0] == 'T' || rest[0] == 'M') ||
        !rest.left(32).contains('#')) {
        return std::nullopt;
    }
    auto match = result.match(text);
    const bool ended = match.hasMatch();
    match = ended ? match : progress.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return CTestLine{ended ? CTestLine::Kind::Result : CTestLine::Kind::Progress,
                     match.capturedView(1).toInt(),
                     match.capturedView(2).toInt(),
                     match.capturedView(3).toInt(),
                     match.captured(4),
                     match.captured(5)};
}

std::optional<CTestLine> parseCTestListed(const QString& text) {
    // A Windows code brings its own line break. Labels may follow.
    static const QRegularExpression listed(
        R"(^\s*(\d+) - (.+) \((?|(Exit code 0x\w+)$|([^()]+)\)[^()]*$))");
    const auto match = listed.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return CTestLine{.kind = CTestLine::Kind::Result,
                     .number = match.capturedView(1).toInt(),
                     .name = match.captured(2),
                     .outcome = match.captured(3)};
}

std::optional<CTestSummary> parseCTestSummary(const QString& text) {
    static const QRegularExpression summary(
        R"(^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$)");
    if (!QStringView(text).left(4).contains('%')) {
        return std::nullopt;
    }
    const auto match = summary.match(text);
    return match.hasMatch() ? std::optional(CTestSummary{countIn(match.capturedView(1)),
                                                         countIn(match.capturedView(2))})
                            : std::nullopt;
}

TestResult ctestVerdict(const QString& name, const QString& outcome) {
    QStringView words = QStringView(outcome).trimmed();
    double seconds = 0;
    if (words.endsWith(u" sec")) {
        words.chop(4);
        const qsizetype space = words.lastIndexOf(' ');
        seconds = words.sliced(space + 1).toDouble();
        words.truncate(std::max<qsizetype>(space, 0));
    }
    TestResult verdict = verdictOn(name, Status::Passed);
    if (!words.startsWith(u"Passed")) {
        const QString said = words.toString().remove("***Exception:").remove("***").simplified();
        if (said == "Disabled" || said == "Not Run (Disabled)") {
            verdict = verdictOn(name, Status::Skipped, Reason::Disabled);
        } else if (said.startsWith("Skipped")) {
            verdict = verdictOn(name, Status::Skipped);
        } else if (said.startsWith("Not Run") || said == "BAD_COMMAND") {
            verdict = verdictOn(name, Status::Failed, Reason::NotStarted, said);
        } else if (said.startsWith("Timeout")) {
            verdict = verdictOn(name, Status::Failed, Reason::Timeout, said);
        } else if (said.contains("regular expression")) {
            verdict = verdictOn(name, Status::Failed, Reason::Output, said.section(' ', 1));
        } else {
            const Reason reason = said.startsWith("Failed") ? Reason::ExitCode : Reason::Crash;
            verdict = verdictOn(name, Status::Failed, reason, said.isEmpty() ? "Exception" : said);
        }
    }
    verdict.seconds = seconds;
    return verdict;
}

std::pair<int, qsizetype> verbosePrefix(QStringView text) {
    constexpr qsizetype mostDigits = 8;
    int number = 0;
    qsizetype at = 0;
    for (; at < std::min(text.size(), mostDigits) && text[at] >= '0' && text[at] <= '9'; ++at) {
        number = number * 10 + (text[at].unicode() - '0');
    }
    const QStringView rest = text.sliced(at);
    if (number == 0 || !(leads(rest, u": ") || rest == u":")) {
        return {};
    }
    return {number, std::min(text.size(), at + 2)};
}

} // namespace shakedown::consoles
