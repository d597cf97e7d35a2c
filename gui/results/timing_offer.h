// A run's tests, slowest first, of which the user ticks those whose durations are to be compared.
#pragma once

#include "jobs/measuring_offers.h"
#include "widgets/parts.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace shakedown {

class TimingOffer : public QWidget {
    Q_OBJECT

public:
    /// Call refresh() whenever `offers` have changed.
    explicit TimingOffer(const MeasuringOffers& offers);

    void refresh();

signals:
    void settingsChosen(const Recipe& addition);

private:
    void fill();
    void takeTick(const QTreeWidgetItem* item);
    void showCount();

    const MeasuringOffers& m_offers;
    QStringList m_ticked; ///< Also those that the search hides.
    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_count = newParagraph({}, "", Tone::Muted);
    QPushButton* m_add = newButton(tr("Add and measure"), "addTimedTests", "primary");
};

} // namespace shakedown
