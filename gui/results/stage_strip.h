// A run's stages in a line, each with its mark and time. Clicking one asks for its log.
#pragma once

#include "models/run_state.h"
#include "widgets/styled_text.h"

namespace shakedown {

class StageStrip : public QWidget {
    Q_OBJECT

public:
    explicit StageStrip(const RunState& state);

signals:
    void stageChosen(StageName stage);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    /// Makes room for the names, which matter more.
    void dropShortestTimes(int excess);

    const RunState& m_state;
    QMap<StageName, SpanButton*> m_buttons;
};

} // namespace shakedown
