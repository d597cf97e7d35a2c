// Beside the grid: why the chosen cell is as it is, and what can be done with the chosen cells.
#pragma once

#include "checklists/grid_view.h"
#include "checklists/manual_form.h"

namespace shakedown {

class CellDetails : public QWidget {
    Q_OBJECT

public:
    explicit CellDetails(RoundState& state);

    void showCells(const QList<GridPlace>& places);

signals:
    void runChosen(const QString& id);
    void rerunWanted(const QList<qa::EntryWork>& work);
    void waived();
    void failed(const Diagnosis& why);

private:
    void showOne(const qa::GridLine& line, qsizetype position);
    void showEarlier(const qa::Check& check, const qa::GridLine& line, const qa::GridCell& cell);
    void offerActions();
    void waive();
    [[nodiscard]] QList<qa::CellName> names() const;
    [[nodiscard]] QList<qa::EntryWork> work() const;

    RoundState& m_state;
    QList<GridPlace> m_places;
    QString m_run;
    QStringList m_earlierIds;
    QLabel* m_title = newParagraph({}, "title");
    QLabel* m_subject = newParagraph({}, "", Tone::Muted);
    QLabel* m_status = newParagraph({}, "strong");
    QLabel* m_detail = newParagraph();
    QLabel* m_origin = newParagraph({}, "", Tone::Muted);
    QLabel* m_fields = newParagraph({}, "caption");
    QVBoxLayout* m_earlier = column({}, {}, 0);
    ManualForm* m_manual;
    QPushButton* m_open = newButton(tr("Open run"), "openCellRun");
    QPushButton* m_rerun = newButton(tr("Run again"), "rerunCells");
    QPushButton* m_askWaiver = newButton(tr("Waive…"), "askWaiver");
    QPushButton* m_withdraw = newButton(tr("Withdraw waiver"), "withdrawWaiver");
    QLineEdit* m_reason = new QLineEdit;
    QLineEdit* m_person = newPersonField("waiverPerson");
    QWidget* m_waiverForm;
};

} // namespace shakedown
