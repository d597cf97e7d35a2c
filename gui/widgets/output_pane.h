// Some of a run's output, with the source line that it points to above it.
#pragma once

#include "models/run_state.h"

#include <QSplitter>

namespace shakedown {

class LogView;
class SourceView;

class OutputPane : public QSplitter {
    Q_OBJECT

public:
    explicit OutputPane(const RunState& state);

    void showOutput(const LogSpan& span, bool growing = false);

    /// An empty `file` closes the source.
    void showSource(const QString& file, int line);

private:
    const RunState& m_state;
    SourceView* m_source;
    LogView* m_log;
};

} // namespace shakedown
