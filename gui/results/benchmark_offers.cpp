#include "results/benchmark_offers.h"

#include "model/text.h"
#include "results/number_offer.h"
#include "results/timing_offer.h"
#include "widgets/chips.h"

#include <QStackedWidget>

namespace shakedown {
namespace {

enum Way { Number, Timing };

constexpr int mostSwitches = 2;

} // namespace

BenchmarkOffers::BenchmarkOffers(const RunState& state)
    : m_state(state), m_offers(std::make_unique<MeasuringOffers>()), m_switches(row({})),
      m_notice(new Notice(Tone::Plain)),
      m_ways(new Chips({tr("Click a number"), tr("Time tests")})),
      m_hint(newParagraph({}, "", Tone::Muted)), m_number(new NumberOffer(state, *m_offers)),
      m_timing(new TimingOffer(*m_offers)), m_pages(new QStackedWidget) {
    setObjectName("benchmarkOffers");
    m_ways->setObjectName("offerWays");
    QPushButton* cancel = newButton(tr("Cancel"), "cancelSwitch");
    m_cancel = cancel;
    m_notice->addButton(cancel);
    m_pages->addWidget(m_number);
    m_pages->addWidget(m_timing);
    QPushButton* options = newButton(tr("Name a benchmark in Options…"), "offerOptions", "link");
    QHBoxLayout* ways = row({m_ways, m_hint, options}, {12, 0, 12, 0}, 12);
    ways->setStretchFactor(m_hint, 1);
    m_content = new EmptyView(holding(column({ways, m_pages})));
    QVBoxLayout* all =
        column({column({m_switches, m_notice}, {12, 0, 12, 0}, 6), m_content}, {0, 8, 0, 0});
    all->setStretchFactor(m_content, 1);
    setLayout(all);

    connect(m_ways, &Chips::chosen, this, &BenchmarkOffers::showPage);
    connect(options, &QPushButton::clicked, this, &BenchmarkOffers::optionsWanted);
    connect(m_content, &EmptyView::actionChosen, this, &BenchmarkOffers::optionsWanted);
    connect(m_number, &NumberOffer::settingsChosen, this, &BenchmarkOffers::settingsChosen);
    connect(m_timing, &TimingOffer::settingsChosen, this, &BenchmarkOffers::settingsChosen);
    connect(cancel, &QPushButton::clicked, this, [this] {
        m_task.cancel();
        m_notice->hide();
    });
    connect(&state, &RunState::replaced, this, &BenchmarkOffers::forget);
    connect(&state, &RunState::finished, this, [this] {
        forget();
        load();
    });
}

BenchmarkOffers::~BenchmarkOffers() {
    delete m_pages; // They refer to m_offers.
}

void BenchmarkOffers::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    load();
}

void BenchmarkOffers::forget() {
    m_task.cancel();
    m_loaded = false;
    m_notice->hide();
    showOffers({});
    m_content->showEmpty({}, {});
}

void BenchmarkOffers::load() {
    if (m_loaded || !isVisible() || m_state.isRunning()) {
        return;
    }
    m_loaded = true;
    m_content->showEmpty({}, tr("Looking for something to measure…"));
    m_task.start([run = m_state.run(),
                  folder = m_state.folder()](auto&&...) { return offersFor(run, folder); },
                 std::bind_front(&BenchmarkOffers::showOffers, this),
                 [this](const Diagnosis& failure) {
                     showOffers({});
                     m_cancel->hide();
                     m_notice->sayIn(Tone::Bad, failure);
                 });
}

void BenchmarkOffers::showOffers(const MeasuringOffers& offers) {
    *m_offers = offers;
    m_number->refresh();
    m_timing->refresh();
    clearLayout(m_switches);
    for (const BuildOption& option : offers.contents.switches) {
        if (m_switches->count() < mostSwitches) {
            m_switches->addWidget(switchBox(option));
        }
    }
    m_ways->setOffered(Number, !offers.sources.empty());
    m_ways->setOffered(Timing, !offers.tests.empty());
    m_ways->setCurrent(offers.sources.empty() ? Timing : Number);
    showPage();
    if (offers.sources.empty() && offers.tests.empty()) {
        m_content->showEmpty({},
                             tr("This run has no passing test to time, and no output to take a "
                                "number from. Any command can be named as a benchmark."),
                             tr("Options…"));
    } else {
        m_content->showContent();
    }
}

void BenchmarkOffers::showPage() {
    m_pages->setCurrentIndex(m_ways->current());
    m_hint->setText(m_ways->current() == Number
                        ? tr("Click a number in the output to make it a benchmark.")
                        : tr("Tick the tests whose durations to compare. Each runs alone."));
}

QWidget* BenchmarkOffers::switchBox(const BuildOption& option) {
    QPushButton* button = newButton(tr("Set %1=%2 and measure").arg(option.name, option.value),
                                    "turnOnBenchmarks", "primary");
    connect(button, &QPushButton::clicked, this, [this, option] { turnOn(option); });
    auto* box = new Notice(Tone::Plain);
    box->addButton(button);
    // As a child, or it would show as a window of its own.
    box->setParent(this);
    box->say({.summary = tr("The project's own benchmarks are switched off."),
              .remedy = clipped(option.help.simplified(), 200)});
    return box;
}

/// A switch that needs a missing package would, once saved, stop every later run.
void BenchmarkOffers::turnOn(const BuildOption& option) {
    const Recipe addition{.everyTarget = {.defines = {{option.name, option.value}}}};
    if (!m_offers->trusted) {
        emit settingsChosen(addition); // The run asks for trust before it configures.
        return;
    }
    m_cancel->show();
    m_notice->sayIn(
        Tone::Plain,
        {.summary = tr("Checking that the project configures with %1…").arg(option.name)});
    m_task.start(
        [request = m_state.run().request, addition](const std::stop_token& stop, auto&&) {
            checkAddition(request, addition, stop);
            return addition;
        },
        [this](const Recipe& checked) {
            m_notice->hide();
            emit settingsChosen(checked);
        },
        [this, name = option.name](Diagnosis failure) {
            failure.evidence.prepend(failure.summary);
            failure.summary =
                tr("The project does not configure with %1, so nothing was changed.").arg(name);
            failure.remedy = tr("Install what it asks for and try again, or measure another way.");
            m_cancel->hide();
            m_notice->sayIn(Tone::Bad, failure);
        });
}

} // namespace shakedown
