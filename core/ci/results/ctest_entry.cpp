// A test as CTest reports it, in JUnit or for CDash.
#include "ci/results/formats.h"
#include "formats/failure_text.h"
#include "model/text.h"

#include <QRegularExpression>

namespace shakedown::results {
namespace {

Reason reasonOfCTest(const QString& why) {
    static const QRegularExpression crash(
        "^(?:SEGFAULT|ILLEGAL|INTERRUPT|NUMERICAL|OTHER_FAULT|SIG|Bus error|Exit code 0x|"
        "(?:Subprocess|Child) )");
    if (why == "Timeout") {
        return Reason::Timeout;
    }
    if (why.contains("regular expression")) {
        return Reason::Output;
    }
    return why.contains(crash) ? Reason::Crash : Reason::ExitCode;
}

std::vector<SeenTest> casesPrinted(const QString& printed) {
    std::vector<SeenTest> cases;
    OutputReader reader({.test = [&cases](SeenTest test) {
        cases.push_back(std::move(test));
    }});
    for (const QStringView line : qTokenize(printed, u'\n')) {
        reader.read({line.left(LogLine::longest).toString().remove('\r')});
    }
    reader.finish();
    // An entry that runs CTest itself has those tests in its output, not cases.
    std::erase_if(cases, [](const SeenTest& test) {
        return !test.result.id.entry.isEmpty() || test.standsFor > 0;
    });
    return cases;
}

/// Only a case that ended counts: CTest cuts long output, so one that did not may well have.
bool addCasesOf(ResultFile& file, const TestResult& entry, const QString& printed) {
    std::vector<SeenTest> cases = casesPrinted(printed);
    const auto unended = [](const SeenTest& test) {
        return test.failed() && test.result.reason != Reason::Assertion;
    };
    if (entry.reason != Reason::Crash && entry.reason != Reason::Timeout) {
        std::erase_if(cases, unended);
    }
    if (std::ranges::none_of(cases, &SeenTest::failed)) {
        return false;
    }
    for (SeenTest& test : cases) {
        test.result.reason = unended(test) ? entry.reason : test.result.reason;
        test.result.id.entry = entry.id.entry;
        test.result.output = {.end = 0};
        file.tests.push_back(std::move(test));
    }
    return true;
}

} // namespace

void addCTestEntry(ResultFile& file, TestResult result, const QString& why,
                   const QString& printed) {
    result.id.entry = result.id.name;
    if (result.status == Status::Failed) {
        result.reason = result.reason == Reason::NotStarted ? result.reason : reasonOfCTest(why);
        if (addCasesOf(file, result, printed)) {
            return;
        }
        result.failure = findFailure(QString(printed).remove('\r').split('\n'));
        if (result.reason == Reason::ExitCode && result.failure.line > 0) {
            result.reason = Reason::Assertion;
        } else {
            result.failure.message = (why + '\n' + result.failure.message).trimmed();
        }
    } else if (result.status == Status::Skipped) {
        result.failure = {.message = result.reason == Reason::Disabled
                                         ? tr("The project disables it")
                                         : tr("It asked to be skipped")};
    }
    file.tests.push_back(seenTest(std::move(result), Framework::ExitCode, printed));
}

} // namespace shakedown::results
