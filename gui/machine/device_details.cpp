#include "machine/device_details.h"

#include "model/text.h"
#include "perf/statistics.h"
#include "reports/machine_report.h"

#include <QTabWidget>

namespace shakedown {
namespace {

constexpr const char* bandwidthUnit = "GB/s";
constexpr double worryingDrop = -0.2;

QString timeText(const QDateTime& time) {
    return time.toLocalTime().toString("d MMM yyyy, HH:mm");
}

QString factsOf(const Target& target) {
    QStringList lines{
        dotted({target.id, target.architecture,
                target.memory > 0 ? bytesText(target.memory) : QString(), target.pci}),
        dotted(
            {tr("Driver: %1").arg(target.driver),
             target.runtime.isEmpty() ? QString() : tr("supports up to %1").arg(target.runtime)})};
    for (const auto& [name, value] : target.facts.asKeyValueRange()) {
        lines << name + ": " + value;
    }
    return lines.join('\n');
}

} // namespace

DeviceDetails::DeviceDetails()
    : m_checks(new TableView(tr("Latest checks"), "deviceChecks",
                             {{tr("Result"), 92}, {tr("Check"), 150}, {tr("Detail")}})),
      m_history(
          new TableView(tr("Bandwidth in each check"), "bandwidthTable",
                        {{tr("When"), 160}, {bandwidthUnit, 90, Qt::AlignRight}, {tr("Driver")}})) {
    m_title->setObjectName("deviceName");
    m_facts->setObjectName("deviceFacts");
    m_comparison->setObjectName("bandwidth");
    auto* tabs = new QTabWidget;
    tabs->addTab(m_chart, tr("Bandwidth"));
    tabs->addTab(m_history, tr("As a table"));
    m_checks->setFixedHeight(8 * (fontMetrics().height() + 10) + 4);
    m_content = new EmptyView(holding(column({m_when, m_checks, m_comparison, tabs}, {}, 5)));
    QHBoxLayout* heading = row({m_title, m_check});
    heading->setStretch(0, 1);
    QVBoxLayout* content = column({heading, m_facts, m_content}, {18, 12, 18, 8}, 6);
    content->setStretchFactor(m_content, 1);
    setLayout(content);
    connect(m_check, &QPushButton::clicked, this, &DeviceDetails::checkChosen);
    connect(m_chart, &PointChart::pointClicked, this, &DeviceDetails::openRun);
    connect(m_history, &QTreeView::activated, this,
            [this](const QModelIndex& index) { openRun(m_history->rowAt(index)); });
}

void DeviceDetails::openRun(int point) {
    if (!m_runs.value(point).isEmpty()) {
        emit runChosen(m_runs[point]);
    }
}

void DeviceDetails::showDevice(const Target& target, const std::vector<DeviceChecks>& records) {
    m_title->setText(titleOf(target));
    m_facts->setText(factsOf(target));
    if (records.empty()) {
        m_content->showEmpty(tr("Not checked yet"),
                             tr("The checks copy memory, run three kernels and measure bandwidth. "
                                "They also precede the tests of every run."));
        return;
    }
    m_content->showContent();
    m_when->setText(tr("Checked on %1").arg(timeText(records.back().time)));
    QList<Row> rows;
    for (const SmokeCheck& check : records.back().checks) {
        rows << Row{statusCell(check.status), {check.name}, {check.detail, Tone::Muted}};
    }
    m_checks->setRows(rows);
    showBandwidth(records);
}

void DeviceDetails::showBandwidth(const std::vector<DeviceChecks>& records) {
    ChartSeries series{.name = tr("Bandwidth"), .joined = true};
    std::vector<double> values;
    QList<Row> rows;
    m_runs.clear();
    for (const DeviceChecks& record : records) {
        const auto check = std::ranges::find(record.checks, bandwidthUnit, &SmokeCheck::unit);
        if (check != record.checks.end() && check->value) {
            const double value = *check->value;
            values.push_back(value);
            m_runs << record.run;
            series.points.append({value, dotted({timeText(record.time), record.driver})});
            rows << Row{{timeText(record.time), Tone::Plain, record.time},
                        {measureText(value), Tone::Plain, value},
                        {record.driver, Tone::Muted}};
        }
    }
    m_chart->plot({series}, bandwidthUnit);
    m_history->setRows(rows);
    double change = 0;
    if (values.size() < 2) {
        m_comparison->setText(tr("There is no earlier bandwidth to compare with."));
    } else {
        const double latest = values.back();
        values.pop_back();
        change = latest / median(values) - 1;
        m_comparison->setText(
            tr("The latest bandwidth, %1 %2, is %3 against %4.")
                .arg(measureText(latest), bandwidthUnit, changeText(change),
                     counted(std::ssize(values), "the one before", "the median of %1 before")));
    }
    setTone(m_comparison, change < worryingDrop ? Tone::Warn : Tone::Plain);
}

} // namespace shakedown
