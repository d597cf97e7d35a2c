// The sections of a report that say why tests fail.
#include "model/text.h"
#include "reports/cause_text.h"
#include "reports/phrases.h"
#include "reports/sections.h"

namespace shakedown::report {

Section causesSection(const Run& run) {
    Part part;
    for (const Cause& cause : causesOfFailures(run)) {
        part.findings.push_back(
            {.name = cause.title,
             .remark = cause.tests.isEmpty() ? QString()
                                             : counted(cause.tests.size(), "1 test", "%1 tests"),
             .facts = (cause.diagnosis.summary + " " + cause.diagnosis.remedy).trimmed(),
             .message = evidenceText(cause)});
    }
    for (const TestFinding& finding : run.findings) {
        if (finding.origin) {
            part.findings.push_back(
                {.standing = finding.sawFailure() ? Standing::Bad : Standing::Plain,
                 .name = finding.test.name,
                 .remark = titleOf(*finding.origin),
                 .facts = finding.detail,
                 .message = experimentsText(finding)});
        }
    }
    std::ranges::stable_sort(part.findings, {}, &Finding::standing);
    return {tr("Causes"), part.worstFinding(), {}, {part}};
}

Section bisectSection(const Run& run) {
    const Bisection state = run.bisection.value_or(Bisection());
    Part steps{
        .columns = {
            {tr("Result")}, {tr("Commit"), CellKind::Name}, {tr("Subject")}, {tr("Detail")}}};
    for (const BisectStep& step : state.steps) {
        constexpr std::array standings{Standing::Good, Standing::Bad, Standing::Plain};
        steps.rows.push_back(
            {{tr(nameOf(step.mark)), standings.at(static_cast<std::size_t>(step.mark))},
             {step.revision.shortCommit()},
             {step.revision.subject},
             {step.detail}});
    }
    Part suspects;
    for (const Revision& suspect : state.suspects) {
        suspects.findings.push_back(
            {.name = suspect.commit,
             .remark = suspect.subject,
             .output = state.firstBad() != nullptr ? state.patch : LogSpan()});
    }
    return {tr("Bisection"), Standing::Bad, {}, {suspects, steps}};
}

} // namespace shakedown::report
