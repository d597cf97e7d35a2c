#include "causes/cause_tab.h"

#include "causes/cause_box.h"
#include "causes/toned_lines.h"
#include "reports/cause_text.h"
#include "widgets/notice.h"

namespace shakedown {
namespace {

bool isOfNoTest(const Cause& cause) {
    return cause.tests.isEmpty() && !cause.advice;
}

} // namespace

CauseTab::CauseTab(const RunState& state, CauseActions& actions)
    : m_state(state), m_actions(actions), m_items(column({})) {
    setLayout(
        column({scrolling(holding(column({m_items, Stretch()}, {16, 12, 16, 12})), tr("Causes"))}));
    connect(&state, &RunState::detailsChanged, this, &CauseTab::refresh);
}

qsizetype CauseTab::countIn(const Run& run) {
    return std::ranges::count_if(run.causes, isOfNoTest) +
           std::ranges::count_if(run.findings, [&run](const TestFinding& one) {
               return run.test(one.test) == nullptr;
           });
}

void CauseTab::refresh() {
    const Run& run = m_state.run();
    clearLayout(m_items);
    for (const Cause& cause : run.causes) {
        if (!isOfNoTest(cause)) {
            continue;
        }
        auto* box = new CauseBox;
        m_items->addWidget(box);
        box->showCause(&cause, !m_state.isRunning());
        connect(box, &CauseBox::fixChosen, &m_actions, &CauseActions::fixWanted);
        if (!cause.libraries.isEmpty()) {
            auto* tree = new TonedText(tr("Libraries"), "libraries");
            tree->setLines(linesOfLibraries(cause.libraries, cause.searched));
            m_items->addWidget(tree);
        }
    }
    for (const TestFinding& finding : run.findings) {
        if (run.test(finding.test) == nullptr) {
            auto* notice = new Notice(Tone::Warn);
            m_items->addWidget(notice);
            notice->say({.summary = finding.test.name + ": " + finding.detail,
                         .evidence = {experimentsText(finding)}});
        }
    }
}

} // namespace shakedown
