// Above one of several targets' runs: the verdict of them all, and a button for each.
#pragma once

#include "models/group_state.h"
#include "widgets/parts.h"

namespace shakedown {

class TargetStrip : public QFrame {
    Q_OBJECT

public:
    TargetStrip(const RunState& state, const GroupState& group);

signals:
    void columnChosen(qsizetype column);

private:
    void refresh();

    const RunState& m_state;
    const GroupState& m_group;
    QLabel* m_sentence = newLabel({}, "title");
    QHBoxLayout* m_buttons = row({}, {}, 4);
};

} // namespace shakedown
