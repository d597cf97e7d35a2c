#include "results/timing_offer.h"

#include "jobs/timed_tests.h"
#include "model/text.h"
#include "models/table_model.h"
#include "options/fields.h"

#include <QHeaderView>

#include <algorithm>

namespace shakedown {
namespace {

enum TimingSection { TimedName, Remark, Duration };

constexpr int mostRows = 500;

QTreeWidgetItem* itemOf(const TimingCandidate& test, bool ticked) {
    const QString remark = dotted({test.cases > 1 ? tr("%1 cases").arg(test.cases) : QString(),
                                   test.alreadyTimed ? tr("already timed") : QString()});
    auto* item = new QTreeWidgetItem({test.name, remark, durationText(test.seconds)});
    item->setCheckState(TimedName, ticked || test.alreadyTimed ? Qt::Checked : Qt::Unchecked);
    item->setToolTip(TimedName, plainTip(test.name));
    item->setTextAlignment(Duration, Qt::AlignRight | Qt::AlignVCenter);
    item->setDisabled(test.alreadyTimed);
    return item;
}

} // namespace

TimingOffer::TimingOffer(const MeasuringOffers& offers) : m_offers(offers) {
    m_search->setAccessibleName(tr("Search the tests"));
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(260);
    m_count->setObjectName("timedCount");
    m_list->setObjectName("timedTests");
    m_list->setAccessibleName(tr("Tests to time"));
    m_list->setHeaderLabels({tr("Test"), {}, tr("In this run")});
    m_list->headerItem()->setTextAlignment(Duration, Qt::AlignRight | Qt::AlignVCenter);
    // Fusion's own empty box cannot be seen in the dark theme.
    m_list->setStyleSheet("QTreeView::indicator:unchecked { border: 1px solid gray; }");
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(TimedName, QHeaderView::Stretch);
    m_list->setColumnWidth(Remark, 200);
    QHBoxLayout* top =
        row({filled(m_search, "timedSearch", {}, tr("Search")), m_count, m_add}, {12, 0, 12, 0});
    top->setStretchFactor(m_count, 1);
    setLayout(column({top, m_list}, {}, 2));

    connect(m_search, &QLineEdit::textChanged, this, &TimingOffer::fill);
    connect(m_list, &QTreeWidget::itemChanged, this, &TimingOffer::takeTick);
    connect(m_add, &QPushButton::clicked, this,
            [this] { emit settingsChosen({.timedTests = m_ticked}); });
}

void TimingOffer::refresh() {
    m_ticked.clear();
    fill();
}

void TimingOffer::fill() {
    const QString text = m_search->text().trimmed();
    QList<QTreeWidgetItem*> items;
    for (const TimingCandidate& test : m_offers.tests) {
        if (items.size() < mostRows && test.name.contains(text, Qt::CaseInsensitive)) {
            items << itemOf(test, m_ticked.contains(test.name));
        }
    }
    m_list->clear();
    m_list->addTopLevelItems(items);
    showCount();
}

void TimingOffer::takeTick(const QTreeWidgetItem* item) {
    m_ticked.removeAll(item->text(TimedName));
    if (item->checkState(TimedName) == Qt::Checked) {
        m_ticked << item->text(TimedName);
    }
    showCount();
}

void TimingOffer::showCount() {
    const bool fits = m_ticked.size() + std::ranges::count(m_offers.tests, true,
                                                           &TimingCandidate::alreadyTimed) <=
                      mostTimedTests;
    const QString chosen =
        m_ticked.isEmpty() ? tr("None ticked") : counted(m_ticked.size(), "1 ticked", "%1 ticked");
    m_count->setText(dotted({fits ? chosen : tr("At most %1 can be timed").arg(mostTimedTests),
                             m_list->topLevelItemCount() == mostRows
                                 ? tr("the slowest %1 are listed; search for others").arg(mostRows)
                                 : QString()}));
    m_add->setEnabled(fits && !m_ticked.isEmpty());
}

} // namespace shakedown
