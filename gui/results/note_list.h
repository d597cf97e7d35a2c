// Shakedown's notes on a run. They scroll when they are many, so that the results keep their room.
#pragma once

#include "models/run_state.h"

#include <QScrollArea>

class QVBoxLayout;

namespace shakedown {

class NoteList : public QScrollArea {
    Q_OBJECT

public:
    explicit NoteList(const RunState& state);

signals:
    void fixWanted(const Fix& fix);
    void setupWanted();
    void definesWanted(const Note& note);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void add(const Note& note);
    void fit();

    QVBoxLayout* m_notices;
};

} // namespace shakedown
