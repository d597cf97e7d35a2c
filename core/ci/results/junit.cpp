// JUnit XML, with each case named and placed as a run of the framework that wrote it would.
#include "ci/results/formats.h"
#include "formats/failure_text.h"
#include "formats/junit_cases.h"
#include "model/error.h"
#include "model/text.h"
#include "model/unique_names.h"

#include <QXmlStreamReader>

namespace shakedown::results {
namespace {

/// ExitCode stands for CTest.
Framework writerOf(const JUnitDocument& document, const JUnitCase& one) {
    const Variables& root = document.suites.front().attributes;
    const JUnitSuite& holder = document.suites[one.suite];
    const Variables& suite = holder.attributes;
    const bool lone = document.suites.size() == 1;
    const std::array<std::pair<bool, Framework>, 9> signs{{
        {lone && root.contains("disabled") && !one.status.isEmpty() && one.name == one.className,
         Framework::ExitCode},
        {root.value("name") == "AllTests", Framework::GoogleTest},
        {suite.value("name") == "pytest" || root.value("name") == "pytest tests",
         Framework::Pytest},
        {suite.contains("doctest_version"), Framework::Doctest},
        {suite.value("hostname") == "tbd", Framework::Catch2},
        {suite.contains("QTestVersion"), Framework::QtTest},
        {root.contains("uuid") && root.value("name").startsWith("nextest"), Framework::Cargo},
        {lone && root.value("id") == "0" && !root.contains("hostname"), Framework::BoostTest},
        {one.name == suite.value("name") && holder.printed.startsWith("Generated test.log"),
         Framework::Bazel},
    }};
    const auto found = std::ranges::find(signs, true, &std::pair<bool, Framework>::first);
    return found == signs.end() ? Framework::JUnit : found->second;
}

/// pytest writes `tests/test_a.py::TestB` as `tests.test_a.TestB`, and as a rule not its file.
QString nodeIdOf(const JUnitCase& one) {
    static const QRegularExpression module(R"(^[\w.-]+$)");
    static const QRegularExpression classes(R"((?:\._?[A-Z]\w*)*$)");
    if (one.className.isEmpty()) {
        const bool collected = one.name.contains(module) && one.name != "internal";
        return collected ? QString(one.name).replace('.', '/') + ".py" : one.name;
    }
    QString file = QString(one.file).replace('\\', '/');
    const QString dotted = QString(file).replace('/', '.').section('.', 0, -2);
    qsizetype end = dotted.size();
    if (dotted.isEmpty() || !(one.className + '.').startsWith(dotted + '.')) {
        end = one.className.indexOf(classes);
        file = one.className.left(end).replace('.', '/') + ".py";
    }
    return file + one.className.mid(end).replace('.', "::") + "::" + one.name;
}

QString nameBy(Framework writer, const JUnitCase& one, const JUnitSuite& suite) {
    static const QRegularExpression label(R"(Executing tests from (\S+))");
    if (one.name.isEmpty()) {
        return one.className.isEmpty() ? suite.attributes.value("name") : one.className;
    }
    const auto within = [&one](QString group, const char* separator) {
        return group.isEmpty() ? one.name : group.append(separator).append(one.name);
    };
    switch (writer) {
    case Framework::GoogleTest:
        return within(one.className, ".");
    case Framework::QtTest:
        return within(suite.attributes.value("name"), "::");
    case Framework::BoostTest:
        return within(QString(one.className).replace('.', '/'), "/");
    case Framework::Pytest:
        return nodeIdOf(one);
    case Framework::Bazel:
        return suite.printed.contains(label) ? label.match(suite.printed).captured(1) : one.name;
    case Framework::JUnit:
        return one.report.result.id.name;
    default:
        return one.name;
    }
}

/// Each form has the file and the line. Of a trace, the deepest frame outside libraries counts.
void placeFailure(Failure& failure, const QString& details) {
    static const QRegularExpression forms(
        R"re((?|\A(\S[^\n]*\.\w+)[:(](\d+)\)?:?$|^[ \t]*at (\S.*\.\w+):(\d+)$|^[ \t]*(\S+\.py):(\d+):(?: |$))re"
        R"re(|^[ \t]*File "(.+)", line (\d+)|^(?:- file +|File): (.+)\n(?:- line +|Line): (\d+))re"
        R"re(|panicked at (\S+?):(\d+):\d+))re",
        QRegularExpression::MultilineOption);
    static const QRegularExpression library(R"(-packages[/\\]|[/\\][lL]ib[/\\]python)");
    for (const QRegularExpressionMatch& match : forms.globalMatch(details)) {
        if (!match.captured(1).contains(library)) {
            failure.file = match.captured(1);
            failure.line = match.captured(2).toInt();
        }
    }
}

/// Without what the writer puts around the framework's own message.
QString messageBy(Framework writer, const JUnitCase& one) {
    static const QRegularExpression wrapping(
        R"(\A(?:FAILED:|unknown file|\S[^\n]*\.\w+[:(]\d+\)?:?)\n|\n *at [^\n]+:\d+\z|)"
        R"(\A(?s:.*?)\n- message: )");
    switch (writer) {
    case Framework::GoogleTest:
    case Framework::Catch2:
    case Framework::Doctest:
    case Framework::BoostTest:
        return one.details.isEmpty() ? one.message : QString(one.details).remove(wrapping);
    case Framework::Pytest:
        return one.message == "collection failure" ? one.details.right(2000) : one.message;
    default:
        return one.report.result.failure.message;
    }
}

TestResult resultBy(Framework writer, const JUnitCase& one, const JUnitSuite& suite) {
    TestResult result = one.report.result;
    result.id.name = nameBy(writer, one, suite);
    if (result.status == Status::Failed) {
        if (writer == Framework::Bazel) {
            result.reason = Reason::ExitCode;
        }
        result.failure =
            failureFrom(messageBy(writer, one), result.failure.file, result.failure.line);
        placeFailure(result.failure, one.details);
    }
    if (!one.retries.isEmpty()) {
        const bool passed = result.status == Status::Passed;
        result.attempts = one.retries;
        result.attempts.insert(passed ? one.retries.size() : 0,
                               {result.status, result.reason, result.seconds});
    }
    return result;
}

/// pytest writes a failing teardown as the case again, and Catch2 a section as "case/section".
bool continuesCase(const SeenTest& earlier, const SeenTest& later) {
    const QString& name = later.result.id.name;
    const QString& earlierName = earlier.result.id.name;
    return earlier.framework == later.framework &&
           ((later.framework == Framework::Pytest && name == earlierName) ||
            (later.framework == Framework::Catch2 && name.startsWith(earlierName + '/')));
}

void foldInto(SeenTest& earlier, SeenTest later) {
    if (!earlier.failed() && later.failed()) {
        later.result.id = earlier.result.id;
        earlier = std::move(later);
    }
}

void addJUnitEntry(ResultFile& file, const JUnitCase& one) {
    TestResult result = one.report.result;
    if (result.status == Status::Failed && one.status == "notrun") {
        result.reason = Reason::NotStarted;
    }
    addCTestEntry(file, std::move(result), one.message, one.report.printed);
}

} // namespace

ResultFile readJUnitFile(const ResultText& source) {
    QXmlStreamReader xml(source.text);
    const JUnitDocument document = readJUnitDocument(xml);
    ResultFile file{.unfinished = document.problem};
    for (const JUnitCase& one : document.cases) {
        throwIfCancelled(source.stop);
        const JUnitSuite& suite = document.suites[one.suite];
        const Framework writer = writerOf(document, one);
        if (writer == Framework::ExitCode) {
            addJUnitEntry(file, one);
            continue;
        }
        SeenTest test = seenTest(resultBy(writer, one, suite), writer,
                                 writer == Framework::Bazel ? suite.printed : one.report.printed);
        if (!file.tests.empty() && continuesCase(file.tests.back(), test)) {
            foldInto(file.tests.back(), std::move(test));
        } else {
            file.tests.push_back(std::move(test));
        }
    }
    UniqueNames names;
    for (SeenTest& test : file.tests) {
        if (TestId& id = test.result.id; id.entry.isEmpty()) {
            id.name = names.take(id.name.isEmpty() ? source.name : id.name);
        }
    }
    // GoogleTest gives its seed only if it shuffled.
    if (const QString seed = document.suites.at(0).attributes.value("random_seed");
        !seed.isEmpty()) {
        file.seeds << ShuffleSeed{.framework = Framework::GoogleTest, .seed = seed};
    }
    return file;
}

} // namespace shakedown::results
