#include "process/transcript.h"

#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace shakedown {

Transcript::Transcript(QString folder, QString name, std::stop_token stop)
    : m_folder(std::move(folder)), m_name(std::move(name)), m_stop(std::move(stop)) {
    appendToFile(path(), {});
}

void Transcript::write(const QString& line) const {
    appendToFile(path(), line.toUtf8() + '\n');
}

Transcript::Ran Transcript::run(const Command& command, const LineSink& onLine,
                                double timeout) const {
    write("$ " + withoutCredentials(shellLine(command)));
    const qint64 begin = QFileInfo(path()).size();
    ProcessEnd end;
    if (onLine) {
        LineReader reader(path(), onLine);
        end =
            Process(command, {path()}).wait(m_stop, timeout, [&reader] { reader.readNewLines(); });
        reader.finish();
    } else {
        end = Process(command, {path()}).wait(m_stop, timeout);
    }
    const LogSpan output{m_name, begin, QFileInfo(path()).size()};
    write(end.succeeded() ? QString() : "\n" + describe(end));
    return {end, output};
}

QStringList Transcript::evidence(const Ran& ran) const {
    QStringList lines = tailOf(path(), ran.output.begin, 4096)
                            .split(QRegularExpression("[\r\n]"), Qt::SkipEmptyParts);
    return lines.mid(std::max<qsizetype>(0, lines.size() - 8));
}

QStringList Transcript::lastWords(const Ran& ran) const {
    // pip puts a line of its own before the output that holds the cause.
    static const QRegularExpression error(
        R"((?!.*subprocess-exited-with-error)(?:\s*(?:ERROR|error|E:|CMake Error)\b.*|.*(?:\berror|\wError):.*))");
    const QStringList lines = tailOf(path(), ran.output.begin, 16 << 10, ran.output.end)
                                  .split(QRegularExpression("[\r\n]"), Qt::SkipEmptyParts);
    const qsizetype first = lines.indexOf(error);
    return first < 0 ? evidence(ran) : lines.mid(first, 8);
}

} // namespace shakedown
