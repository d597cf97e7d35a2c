// A round's entries by its checks, with the earlier nights beside them.
#pragma once

#include "checklists/round_state.h"
#include "theme.h"

#include <QTableView>

namespace shakedown {

Mark markOf(qa::CellStatus status);
Mark markOf(qa::RoundVerdict verdict);

/// As wordFor(), but "To do" for a manual step that awaits its answer.
QString shownWordFor(const qa::Check& check, const qa::GridCell& cell);

struct GridPlace {
    qsizetype line = 0;
    qsizetype check = 0;
};

class GridView : public QTableView {
    Q_OBJECT

public:
    explicit GridView(const RoundState& state);

    /// Shows only entries whose name holds `text`, and with `onlyOpen` only those not done.
    void setFilter(const QString& text, bool onlyOpen);

    /// Those that apply and are shown, the current one first.
    [[nodiscard]] QList<GridPlace> chosen() const;

    /// The worst cell, so that a failure is the first thing read.
    void chooseFirstOpen();

signals:
    void choiceChanged();
    void runChosen(const QString& id);
    void nightChosen(const QString& id);

protected:
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;

private:
    class Model;

    void fitColumns();
    void hideRows();
    void openAt(const QModelIndex& index);

    const RoundState& m_state;
    QString m_text;
    bool m_onlyOpen = false;
};

} // namespace shakedown
