// One round: its verdict, its grid, and beside that the chosen cell or the sign-off.
#pragma once

#include "checklists/cell_details.h"
#include "checklists/round_banner.h"
#include "store/rounds.h"

#include <QCheckBox>
#include <QComboBox>
#include <QStackedWidget>

namespace shakedown {

class RoundView : public QWidget {
    Q_OBJECT

public:
    explicit RoundView(RoundState& state);

    /// Those of the checklist that can be chosen, the latest first.
    void setRounds(const QList<qa::RoundSummary>& rounds);

    void focusGrid() { m_grid->setFocus(); }

signals:
    void runChosen(const QString& id);
    void rerunWanted(const QList<qa::EntryWork>& work);
    void exported(const QString& path);
    void failed(const Diagnosis& why);

private:
    QLayout* filterRow();
    void refresh();
    void leadToSignOff();
    void openRound(const QString& id);

    RoundState& m_state;
    bool m_userChose = false;
    bool m_wasSignable = true; ///< Also while a round that was just opened is first shown.
    RoundBanner* m_banner;
    GridView* m_grid;
    CellDetails* m_details;
    QComboBox* m_rounds = new QComboBox;
    QLineEdit* m_search = new QLineEdit;
    QCheckBox* m_onlyOpen = new QCheckBox(tr("Only entries with open cells"));
    QStackedWidget* m_side = new QStackedWidget;
};

} // namespace shakedown
