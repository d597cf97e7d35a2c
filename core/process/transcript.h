// A stage's log file: each command it ran, followed by that command's output.
#pragma once

#include "model/log_line.h"
#include "model/log_span.h"
#include "process/process.h"

namespace shakedown {

class Transcript {
public:
    struct Ran {
        ProcessEnd end;
        LogSpan output;
    };

    /// `name` is the file's name in the run's `folder`.
    Transcript(QString folder, QString name, std::stop_token stop);

    void write(const QString& line) const;

    /// Runs the command to its end, handing each line of output to `onLine` as it comes.
    [[nodiscard]] Ran run(const Command& command, const LineSink& onLine = {},
                          double timeout = 0) const;

    /// The last lines of what a command wrote, and how it ended.
    [[nodiscard]] QStringList evidence(const Ran& ran) const;

    /// From the first line near its end that tells of an error, or else the last lines.
    [[nodiscard]] QStringList lastWords(const Ran& ran) const;

    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] const QString& name() const { return m_name; }
    [[nodiscard]] QString path() const { return m_folder + "/" + m_name; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }

private:
    QString m_folder;
    QString m_name;
    std::stop_token m_stop;
};

} // namespace shakedown
