#include "jobs/inquiry.h"

#include "model/platform.h"
#include "model/text.h"
#include "process/programs.h"

#include <QRegularExpression>

namespace shakedown {

Inquiry::Inquiry(EventSink report, int mostTries, const Run& run)
    : m_report(std::move(report)), m_mostTries(mostTries) {
    for (const TestResult& test : run.tests) {
        m_suiteSeconds += test.seconds;
    }
}

Tries Inquiry::many() const {
    return m_mostTries > 0 ? Tries{m_mostTries, m_mostTries} : Tries{20, 3};
}

Tries Inquiry::confirming(Status expected) {
    return {5, 2, expected == Status::Failed ? Status::Passed : Status::Failed};
}

TestFinding& Inquiry::finding(const TestId& test) {
    TestFinding& found = m_findings[test];
    found.test = test;
    return found;
}

void Inquiry::show(const QString& activity) const {
    // Experiments go on after the last conclusion, to refine it, and their number is not known.
    m_report(StageProgressed{m_concluded < m_total ? Progress{m_concluded, m_total, activity}
                                                   : Progress{.activity = activity}});
}

Experiment Inquiry::perform(const TestId& test, Trials& trials, const QString& title,
                            const TrialSetup& setup, const Tries& tries, QList<Status>* history) {
    show(title + ": " + test.name);
    Experiment experiment = trials.repeat(title, test, setup, tries, history);
    add(test, experiment);
    return experiment;
}

void Inquiry::add(const TestId& test, const Experiment& experiment) {
    finding(test).experiments << experiment;
    m_report(finding(test));
}

void Inquiry::conclude(const TestId& test, Origin origin, const QString& detail) {
    TestFinding& found = finding(test);
    m_concluded += found.origin ? 0 : 1;
    expect(m_concluded);
    found.origin = origin;
    found.detail = detail;
    m_report(found);
}

QString companyTitle(bool wholeSuite) {
    return wholeSuite ? tr("After the others, as the project orders them")
                      : tr("With its program, and the tests that it waits for");
}

QList<Variables> environmentsToTry(const std::stop_token& stop) {
    // The furthest zones, in the form that needs no database and that Windows' C runtime reads.
    QList<Variables> environments{{{"TZ", "UTC0"}}, {{"TZ", "LIN-14"}}, {{"TZ", "SST11"}}};
    if (onWindows) {
        return environments; // Its locale is not a variable.
    }
    const QStringList installed = QString(capture({"locale", {"-a"}}, stop).output).split('\n');
    QStringList locales{"C"};
    // English, one with a decimal comma, and the one in which I is not the capital of i.
    for (const char* wanted :
         {"^C\\.(?i:utf-?8)", "^en_US\\.", "^(?:de|fr|es|it|ru|pt)_.*\\.", "^tr_TR\\."}) {
        locales += installed.filter(QRegularExpression(wanted)).mid(0, 1);
    }
    for (QString& locale : locales) {
        locale.replace(".utf8", ".UTF-8");
        environments << Variables{{"LANG", locale}, {"LC_ALL", locale}};
    }
    return environments;
}

QString titleOfEnvironment(const Variables& environment) {
    if (!environment.contains("TZ")) {
        return tr("the locale LC_ALL=%1").arg(environment["LC_ALL"]);
    }
    // After its three letters, TZ counts the hours west of Greenwich.
    const int east = -environment["TZ"].mid(3).toInt();
    return tr("the time zone UTC%1 (TZ=%2)")
        .arg(east == 0 ? QString() : QString::asprintf("%+d", east), environment["TZ"]);
}

} // namespace shakedown
