// Tests by targets: what fails only where.
#pragma once

#include "models/group_state.h"
#include "widgets/chips.h"
#include "widgets/parts.h"
#include "widgets/table_view.h"

#include <QLineEdit>

namespace shakedown {

class TargetsTab : public QWidget {
    Q_OBJECT

public:
    explicit TargetsTab(const GroupState& group);

signals:
    void cellChosen(qsizetype column, const TestId& test);

private:
    enum Scope { Failing, Differing, All };

    void rebuild();
    void applyFilter();
    void choose(const QModelIndex& index);

    const GroupState& m_group;
    Chips* m_scopes = new Chips({tr("Failing"), tr("Not run everywhere"), tr("All")});
    QLineEdit* m_filter = new QLineEdit;
    QVBoxLayout* m_place = column({});
    TableView* m_table = nullptr; ///< Made anew with its columns.
    QString m_name;               ///< Of the group that is shown.
    bool m_userChoseScope = false;
};

} // namespace shakedown
