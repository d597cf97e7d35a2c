#include "results/number_offer.h"

#include "options/fields.h"

#include <QProcess>

#include <array>

namespace shakedown {

NumberOffer::NumberOffer(const RunState& state, const MeasuringOffers& offers)
    : m_state(state), m_offers(offers),
      m_sources(new TableView(tr("Tests and programs"), "numberSources",
                              {{tr("Output of")}, {tr("Kind"), 78}})),
      m_runRow(holding(row(
          {filled(m_arguments, "onceArguments", {}, tr("Arguments, if it needs any")), m_run}))) {
    m_search->setAccessibleName(tr("Search the tests and programs"));
    m_search->setClearButtonEnabled(true);
    m_arguments->setAccessibleName(tr("Arguments"));
    QWidget* left = holding(column(
        {row({filled(m_search, "sourceSearch", {}, tr("Search"))}, {12, 0, 10, 0}), m_sources}, {},
        2));
    QVBoxLayout* right = column({m_runRow, m_problem, m_content, m_form}, {10, 0, 12, 10}, 6);
    right->setStretchFactor(m_content, 1);
    setLayout(column({newSplitter("numberOffer", left, holding(right), 27)}));

    connect(m_search, &QLineEdit::textChanged, this, &NumberOffer::applyFilter);
    connect(m_sources, &TableView::currentRowChanged, this, &NumberOffer::showSource);
    connect(m_run, &QPushButton::clicked, this, &NumberOffer::runOrStop);
    connect(m_arguments, &QLineEdit::returnPressed, this, &NumberOffer::runOrStop);
    connect(m_form, &MetricForm::accepted, this, &NumberOffer::accept);
}

void NumberOffer::refresh() {
    const std::array kinds{tr("smoke"), tr("test"), tr("program")};
    QList<Row> rows;
    for (const NumberSource& one : m_offers.sources) {
        rows.append({{one.name}, {kinds.at(std::size_t(one.kind)), Tone::Muted}});
    }
    m_sources->setRows({});
    m_sources->setRows(rows);
    applyFilter();
}

void NumberOffer::applyFilter() {
    m_sources->setRowFilter([this, text = m_search->text().trimmed()](int position) {
        return position < std::ssize(m_offers.sources) &&
               m_offers.sources[position].name.contains(text, Qt::CaseInsensitive);
    });
    if (m_sources->currentRow() < 0) {
        m_sources->selectFirstShown();
    }
    if (m_sources->currentRow() < 0) {
        showSource(-1);
    }
}

const NumberSource& NumberOffer::source() const {
    return m_offers.sources.at(m_sources->currentRow());
}

void NumberOffer::showSource(int position) {
    m_task.cancel();
    m_problem->hide();
    m_form->hide();
    m_arguments->clear();
    m_run->setText(tr("Run once"));
    if (position < 0 || position >= std::ssize(m_offers.sources)) {
        m_runRow->hide();
        m_content->showEmpty({}, tr("No test or program has such a name."));
        return;
    }
    const LogSpan span = source().output;
    m_shown = source().command;
    m_runRow->setVisible(span.file.isEmpty());
    if (span.file.isEmpty()) {
        m_content->showEmpty({}, tr("Run it once to see the numbers that it prints."));
        return;
    }
    m_content->showEmpty({}, {});
    m_task.start([folder = m_state.folder(), span](auto&&...) { return outputAt(folder, span); },
                 std::bind_front(&NumberOffer::showOutput, this),
                 std::bind_front(&Notice::say, m_problem));
}

void NumberOffer::showOutput(const QString& output) {
    m_run->setText(tr("Run once"));
    m_view->showOutput(output);
    m_form->startOver(source().name, m_offers.usedNames);
    if (output.trimmed().isEmpty()) {
        m_content->showEmpty({}, tr("It printed nothing."));
        return;
    }
    m_content->showContent();
    if (!m_view->hasNumbers()) {
        m_problem->sayIn(Tone::Warn, {.summary = tr("No number stands by itself in this output.")});
    }
}

void NumberOffer::runOrStop() {
    if (m_task.isRunning()) {
        m_task.cancel();
        m_run->setText(tr("Run once"));
        m_content->showEmpty({}, tr("It was stopped."));
        return;
    }
    const BuildContents& contents = m_offers.contents;
    const Recipe typed = expanded({.buildCommand = QProcess::splitCommand(m_arguments->text())},
                                  {{"source", contents.source}, {"build", contents.build}});
    m_shown = source().command.withArguments(typed.buildCommand);
    m_problem->hide();
    m_form->hide();
    m_run->setText(tr("Stop"));
    m_content->showEmpty({}, tr("Running %1…").arg(source().name));
    m_task.start([project = m_state.run().request.project,
                  command = m_shown](const std::stop_token& stop,
                                     auto&&) { return runOnce(project, command, stop); },
                 std::bind_front(&NumberOffer::showOutput, this),
                 [this](const Diagnosis& failure) {
                     m_run->setText(tr("Run once"));
                     m_content->showEmpty({}, {});
                     m_problem->sayIn(Tone::Bad, failure);
                 });
}

void NumberOffer::accept(RecipeBenchmark benchmark) {
    benchmark.command = m_offers.contents.recipeWordsOf(m_shown);
    emit settingsChosen({.benchmarks = {benchmark}, .system = m_offers.system});
}

} // namespace shakedown
