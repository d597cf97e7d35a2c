#include "ci/logs/allowance.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown::cilog {

QList<Diagnosis> LeftOut::problems() const {
    QStringList evidence;
    if (failures > 0) {
        evidence << counted(failures, "%1 failed test is left out", "%1 failed tests are left out");
    }
    if (others > 0) {
        evidence << counted(others, "%1 test that did not fail is left out",
                            "%1 tests that did not fail are left out");
    }
    if (texts > 0) {
        evidence << counted(texts, "%1 failure is kept without its output",
                            "%1 failures are kept without their output");
    }
    if (evidence.isEmpty()) {
        return {};
    }
    return {{"log-limit", tr("The log holds more tests than Shakedown keeps"), evidence,
             tr("To see the rest, import a part of the log.")}};
}

bool Allowance::admits(SeenTest& test, LeftOut& leftOut) {
    constexpr qint64 mostText = 16 << 20;
    constexpr qsizetype briefMessage = 200;
    Failure& failure = test.result.failure;
    const auto length = [&] {
        return test.result.id.entry.size() + test.result.id.name.size() + test.printed.size() +
               failure.message.size() + failure.expected.size() + failure.actual.size();
    };
    if (!test.failed()) {
        if (m_others == mostOthers || m_otherText > mostText) {
            ++leftOut.others;
            return false;
        }
        ++m_others;
        m_otherText += length();
        return true;
    }
    if (m_failures == mostFailures || m_failureText > 2 * mostText) {
        ++leftOut.failures;
        return false;
    }
    if (m_failureText > mostText) {
        ++leftOut.texts;
        test.printed.clear();
        failure = {clipped(failure.message, briefMessage), failure.file, failure.line};
    }
    ++m_failures;
    m_failureText += length();
    return true;
}

bool looksSecret(const QString& name, const QString& value) {
    static const QRegularExpression secretName("TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|WEBHOOK|"
                                               "APIKEY|(?:^|_)(?:KEY|PASS|PAT|AUTH|DSN)(?:_|$)",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression secretValue(
        R"(\*\*\*|\[secure\]|\[MASKED\]|\bgh[pousr]_\w{20}|github_pat_|glpat-|\bA[KS]IA[A-Z0-9]{16}|)"
        R"(\bxox[a-z]-|\beyJ[\w-]{10,}\.|-----BEGIN |://[^/\s@]+@|[?&](?:sig|token|signature)=)");
    return name.contains(secretName) || value.contains(secretValue);
}

} // namespace shakedown::cilog
