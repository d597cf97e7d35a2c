// The ways to get something to measure from a project that has no benchmark switched on.
#pragma once

#include "models/run_state.h"
#include "models/task.h"
#include "recipe/recipe.h"

#include <QWidget>

#include <memory>

class QLabel;
class QStackedWidget;

namespace shakedown {

class Chips;
class EmptyView;
class Notice;
class NumberOffer;
class TimingOffer;
struct BuildOption;
struct MeasuringOffers;

class BenchmarkOffers : public QWidget {
    Q_OBJECT

public:
    /// It looks at a finished run once it is shown.
    explicit BenchmarkOffers(const RunState& state);
    ~BenchmarkOffers() override;

signals:
    /// To be added to the project's settings, and then measured.
    void settingsChosen(const Recipe& addition);
    void optionsWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void forget();
    void load();
    void showOffers(const MeasuringOffers& offers);
    void showPage();
    QWidget* switchBox(const BuildOption& option);
    void turnOn(const BuildOption& option);

    const RunState& m_state;
    std::unique_ptr<MeasuringOffers> m_offers;
    bool m_loaded = false;
    QLayout* m_switches;
    Notice* m_notice;
    QWidget* m_cancel;
    Chips* m_ways;
    QLabel* m_hint;
    NumberOffer* m_number;
    TimingOffer* m_timing;
    QStackedWidget* m_pages;
    EmptyView* m_content;
    Task m_task;
};

} // namespace shakedown
