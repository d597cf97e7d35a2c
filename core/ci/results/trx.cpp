// The TRX file of Visual Studio's test runners.
#include "ci/results/formats.h"
#include "ci/results/xml_element.h"
#include "formats/failure_text.h"
#include "model/text.h"
#include "model/unique_names.h"

namespace shakedown::results {
namespace {

/// Any outcome that is not known to be harmless is a failure. A missing one means "Error".
TestResult resultOfOutcome(const QString& outcome) {
    if (QStringList{"Passed", "PassedButRunAborted", "Completed", "Warning"}.contains(outcome)) {
        return {.status = Status::Passed};
    }
    if (outcome == "NotExecuted" || outcome == "Inconclusive") {
        return {.status = Status::Skipped, .reason = Reason::Requested};
    }
    if (outcome == "Pending") {
        return {.status = Status::Skipped, .reason = Reason::NotStarted};
    }
    static const QMap<QString, Reason> reasons{{"Failed", Reason::Assertion},
                                               {"Timeout", Reason::Timeout},
                                               {"NotRunnable", Reason::NotStarted}};
    return {.reason = reasons.value(outcome, Reason::Incomplete)};
}

double secondsOfSpan(const QString& span) {
    double seconds = 0;
    for (const QString& part : span.split(':')) {
        seconds = seconds * 60 + part.toDouble();
    }
    return seconds;
}

class TrxResults {
public:
    explicit TrxResults(const XmlElement& definitions) {
        for (const XmlElement& test : definitions.children) {
            m_methods.insert(test["id"], &test.child("TestMethod"));
        }
    }

    /// Data rows stand for their test, unless only that failed.
    void add(const XmlElement& holder, std::vector<SeenTest>& tests) {
        for (const XmlElement& one : holder.children) {
            const auto first = static_cast<std::ptrdiff_t>(tests.size());
            add(one.child("InnerResults"), tests);
            const bool hidden =
                resultOfOutcome(one["outcome"]).status == Status::Failed &&
                std::ranges::none_of(tests.begin() + first, tests.end(), &SeenTest::failed);
            if (hidden || std::ssize(tests) == first) {
                tests.push_back(testOf(one));
            }
        }
    }

private:
    SeenTest testOf(const XmlElement& one) {
        static const QRegularExpression frame(R"( in (.+):line (\d+))");
        const XmlElement& method = *m_methods.value(one["testId"], &one.child("TestMethod"));
        const QString group = method["className"].section(',', 0, 0);
        const QString name = one["testName"];
        const XmlElement& output = one.child("Output");
        const QString message =
            QString(output.child("ErrorInfo").child("Message").text).remove('\r');
        const QString trace = output.child("ErrorInfo").child("StackTrace").text;
        TestResult result = resultOfOutcome(one["outcome"]);
        result.id.name = m_names.take(
            group.isEmpty() || name.startsWith(group + '.') ? name : group + '.' + name);
        result.seconds = secondsOfSpan(one["duration"]);
        if (result.status == Status::Failed) {
            const auto place = frame.match(trace);
            result.failure = failureFrom(message, place.captured(1), place.captured(2).toInt());
        } else if (result.status == Status::Skipped) {
            result.failure.message = clipped(message, 1000);
        }
        const bool google = method["adapterTypeName"].contains("googletest", Qt::CaseInsensitive);
        QStringList printed{output.child("StdOut").text, output.child("StdErr").text, message,
                            trace};
        printed.removeAll(QString());
        return seenTest(result, google ? Framework::GoogleTest : Framework::JUnit,
                        printed.join('\n'));
    }

    QHash<QString, const XmlElement*> m_methods; ///< By the id of their test.
    UniqueNames m_names;
};

/// When the test host crashes, only the summary tells.
QString setbackOfRun(const XmlElement& summary, const std::vector<SeenTest>& tests) {
    const QString outcome = summary["outcome"];
    const bool explained = outcome == "Failed" && std::ranges::any_of(tests, &SeenTest::failed);
    const QStringList setbacks{"Failed", "Error", "Aborted", "Timeout", "InProgress", "Pending"};
    if (explained || !setbacks.contains(outcome)) {
        return {};
    }
    QString why = tr("The run's outcome is “%1”").arg(outcome);
    for (const XmlElement& info : summary.child("RunInfos").children) {
        why += info["outcome"] == "Error" ? '\n' + info.child("Text").text : QString();
    }
    return clipped(why, 1000);
}

} // namespace

ResultFile readTrxFile(const ResultText& source) {
    const XmlElement run = xmlTree(source.text);
    ResultFile file;
    TrxResults(run.child("TestDefinitions")).add(run.child("Results"), file.tests);
    file.unfinished = setbackOfRun(run.child("ResultSummary"), file.tests);
    return file;
}

} // namespace shakedown::results
