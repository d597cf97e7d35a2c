// Reads a log by one system's table of lines.
#include "ci/consoles/line_tests.h"
#include "ci/logs/dialect.h"
#include "ci/logs/log_rules.h"

namespace shakedown::cilog {
namespace {

class RuledDialect : public Dialect {
public:
    explicit RuledDialect(const LogRules& rules) : m_rules(rules) {}

    [[nodiscard]] CiProvider provider() const override { return m_rules.provider; }

    bool recognises(const PlainLine& line) override {
        return std::ranges::any_of(m_rules.signs, [&line](const LogRule& sign) {
            return consoles::leads(line.text, sign.start) &&
                   line.text.toString().contains(sign.pattern);
        });
    }

    void read(const PlainLine& line, JobLog& job) override {
        constexpr qsizetype longest = 2000;
        const QStringView text = line.text;
        const QStringView bare = withoutMarker(text);
        if (m_commandFollows && !text.trimmed().isEmpty()) {
            m_commandFollows = false;
            beginCommand(text.toString(), job);
            return;
        }
        for (const LogRule& rule : m_rules.rules) {
            if (!consoles::leads(text, rule.start)) {
                continue;
            }
            const auto match = rule.pattern.match(text.left(longest).toString());
            if (match.hasMatch()) {
                const bool checkedOut =
                    !job.report().commit.isEmpty() || job.report().pullRequest > 0;
                if (!job.isInTest() && (checkedOut || rule.effect != Effect::TellsOfCheckout)) {
                    note(match, job);
                }
                if (apply(rule.effect, match.captured("step"), bare.toString(), job)) {
                    return;
                }
            }
        }
        job.read(bare);
    }

    void finish(JobLog& job) override {
        CiReport& report = job.report();
        if (report.pullRequest > 0 && m_rules.provider != CiProvider::GitLab) {
            report.event = "pull_request";
        }
    }

private:
    void note(const QRegularExpressionMatch& match, JobLog& job) {
        CiReport& report = job.report();
        if (m_otherCheckout) {
            m_otherCheckout = !match.hasCaptured("commit");
            return;
        }
        const auto tell = [&match](QString& field, const char* name) {
            field = field.isEmpty() ? match.captured(name) : field;
        };
        // A later checkout is of something else, as is the merge that it names.
        if (!match.hasCaptured("commit") || report.commit.isEmpty() ||
            report.commit.startsWith(match.captured("commit"))) {
            tell(report.commit, "commit");
            tell(report.mergeHead, "head");
            tell(report.mergeInto, "into");
            tell(report.branch, "branch");
            report.pullRequest =
                report.pullRequest > 0 ? report.pullRequest : match.captured("pull").toInt();
        }
        tell(report.job, "job");
        tell(report.repository, "repository");
        if (match.hasCaptured("system")) {
            tell(report.facts[machine_fact::system], "system");
        }
        if (match.hasCaptured("variable")) {
            job.addVariable(match.captured("variable"), match.captured("value"));
        }
    }

    void beginStep(LoggedStep step, JobLog& job) const {
        step.isAftermath = m_aftermath;
        step.environment = job.step().environment; // One shell runs them all.
        job.beginStep(std::move(step));
    }

    void beginCommand(const QString& command, JobLog& job) const {
        beginStep({.name = "Run " + command, .script = {command}}, job);
    }

    /// Whether the line is the CI system's alone.
    bool apply(Effect effect, const QString& step, const QString& words, JobLog& job) {
        switch (effect) {
        case Effect::Tells:
        case Effect::TellsOfCheckout:
            return false;
        case Effect::Quiet:
            break;
        case Effect::Command:
            if (job.isInTest()) {
                return false;
            }
            beginCommand(step, job);
            break;
        case Effect::CommandFollows:
            m_commandFollows = true;
            break;
        case Effect::Aftermath:
            m_aftermath = true;
            [[fallthrough]];
        case Effect::Step:
            beginStep({.name = step}, job);
            break;
        case Effect::OtherCheckout:
            m_otherCheckout = true;
            break;
        case Effect::StepFails:
        case Effect::StepFailsOrIsAllowedTo:
            job.failStep(words, effect == Effect::StepFailsOrIsAllowedTo);
            break;
        case Effect::JobFails:
            job.failJob(words);
            break;
        case Effect::JobEndsFailed:
            job.failJob(words);
            [[fallthrough]];
        case Effect::JobEnds:
            job.endJob();
        }
        return true;
    }

    const LogRules& m_rules;
    bool m_commandFollows = false;
    bool m_aftermath = false;
    bool m_otherCheckout = false;
};

} // namespace

std::vector<std::unique_ptr<Dialect>> otherDialects() {
    std::vector<std::unique_ptr<Dialect>> dialects;
    for (const LogRules& rules : logRules()) {
        dialects.push_back(std::make_unique<RuledDialect>(rules));
    }
    return dialects;
}

} // namespace shakedown::cilog
