#include "results/findings_tab.h"

#include "model/text.h"

namespace shakedown {
namespace {

std::vector<Finding> messagesIn(const Run& run) {
    std::vector<Finding> findings;
    for (const BuildMessage& message : run.messages) {
        const bool error = message.severity == Severity::Error;
        const QString name = message.file.section('/', -1);
        findings.push_back(
            {.cells = {error ? Cell{tr("✕ error"), Tone::Bad} : Cell{tr("▲ warning"), Tone::Warn},
                       {message.line > 0 ? name + ":" + QString::number(message.line) : name,
                        Tone::Accent},
                       {message.text}},
             .output = message.output,
             .file = message.file,
             .line = message.line,
             .notable = error});
    }
    std::ranges::stable_partition(findings, &Finding::notable);
    return findings;
}

std::vector<Finding> checksIn(const Run& run) {
    const auto stage = std::ranges::find(run.stages, StageName::Smoke, &Stage::name);
    const LogSpan stageLog{stage == run.stages.end() ? QString() : stage->log};
    std::vector<Finding> findings;
    findings.reserve(run.smoke.size());
    for (const SmokeCheck& check : run.smoke) {
        findings.push_back({.cells = {statusCell(check.status),
                                      {check.name},
                                      {check.detail, Tone::Muted},
                                      {durationText(check.seconds), Tone::Muted, check.seconds}},
                            .output = check.output.file.isEmpty() ? stageLog : check.output,
                            .notable = check.status == Status::Failed});
    }
    return findings;
}

std::vector<Finding> logsIn(const Run& run) {
    std::vector<Finding> findings;
    findings.reserve(run.stages.size());
    for (const Stage& stage : run.stages) {
        findings.push_back(
            {.cells = {{titleOf(stage.name), Tone::Plain, static_cast<int>(stage.name)},
                       stage.status ? statusCell(*stage.status)
                                    : Cell{tr("● running"), Tone::Accent}},
             .output = {stage.log},
             .growing = !stage.status,
             .notable = stage.status == Status::Failed || &stage == &run.stages.back()});
    }
    return findings;
}

QString whyNoMessages(const Run& run) {
    const auto build = std::ranges::find(run.stages, StageName::Build, &Stage::name);
    if (build != run.stages.end() && build->status == Status::Passed) {
        return tr("No errors or warnings. Files that were already built print none. To see them "
                  "all, tick “Start the next run from an empty build folder” in Options.");
    }
    if (run.verdict == Verdict::Running) {
        return tr("The build's errors and warnings appear here.");
    }
    return build == run.stages.end()
               ? tr("Nothing was built in this run.")
               : tr("The build did not complete. The Log tab has its output.");
}

QString whyNoChecks(const Run& run) {
    return (run.verdict == Verdict::Running ? QString() : tr("No smoke check ran. ")) +
           tr("After the build, the device runs a kernel, and then the project's own smoke "
              "commands run.");
}

} // namespace

FindingsKind buildMessages() {
    return {.title = tr("Errors and warnings"),
            .name = "buildMessages",
            .columns = {{tr("Kind"), 96}, {tr("Where"), 130}, {tr("Message")}},
            .whenEmpty = whyNoMessages,
            .findIn = messagesIn};
}

FindingsKind smokeChecks() {
    return {.title = tr("Smoke checks"),
            .name = "smokeChecks",
            .columns = {{tr("Status"), 90},
                        {tr("Check"), 200},
                        {tr("Detail")},
                        {tr("Time"), 76, Qt::AlignRight}},
            .listPercent = 65,
            .whenEmpty = whyNoChecks,
            .findIn = checksIn};
}

FindingsKind stageLogs() {
    return {
        .title = tr("Stages"),
        .name = "stageLogs",
        .columns = {{tr("Stage")}, {tr("Status"), 96}},
        .listPercent = 20,
        .whenEmpty =
            [](const Run& /*run*/) { return tr("Each stage's commands and output appear here."); },
        .findIn = logsIn};
}

FindingsTab::FindingsTab(const RunState& state, FindingsKind kind)
    : m_state(state), m_kind(std::move(kind)),
      m_table(new TableView(m_kind.title, m_kind.name, m_kind.columns)),
      m_output(new OutputPane(state)),
      m_content(new EmptyView(newSplitter(m_kind.name, m_table,
                                          holding(column({m_output}, {14, 12, 14, 12})),
                                          m_kind.listPercent))) {
    setLayout(column({m_content}));
    connect(m_table, &TableView::currentRowChanged, this, &FindingsTab::showRow);
    connect(m_table, &TableView::rowPicked, this, [this] { m_userChoseRow = true; });
    connect(&state, &RunState::replaced, this, [this] {
        m_userChoseRow = false;
        m_table->setRows({});
    });
    connect(&state, &RunState::detailsChanged, this, &FindingsTab::refresh);
}

void FindingsTab::choose(int position) {
    m_userChoseRow = position >= 0;
    m_table->selectRow(position);
    refresh();
}

void FindingsTab::refresh() {
    m_findings = m_kind.findIn(m_state.run());
    m_table->setRows(m_findings, &Finding::cells);
    if (m_findings.empty()) {
        m_content->showEmpty({}, m_kind.whenEmpty(m_state.run()));
        return;
    }
    m_content->showContent();
    if (!m_userChoseRow) {
        const auto notable = std::ranges::find_if(m_findings, &Finding::notable);
        m_table->selectRow(
            notable == m_findings.end() ? 0 : static_cast<int>(notable - m_findings.begin()));
    }
    showRow(m_table->currentRow());
}

void FindingsTab::showRow(int position) {
    const bool exists = position >= 0 && position < std::ssize(m_findings);
    const Finding finding = exists ? m_findings[position] : Finding();
    m_output->showOutput(finding.output, finding.growing);
    m_output->showSource(finding.file, finding.line);
}

} // namespace shakedown
