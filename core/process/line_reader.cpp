#include "process/line_reader.h"

#include "process/files.h"

#include <QDeadlineTimer>

#include <algorithm>

namespace shakedown {

LineReader::LineReader(const QString& path, LineSink sink) : m_file(path), m_sink(std::move(sink)) {
    if (!m_file.open(QIODevice::ReadWrite) || !m_file.seek(m_file.size())) {
        throwFileError(path, m_file.errorString());
    }
}

bool LineReader::readLine(bool evenIfUnfinished) {
    const qint64 begin = m_file.pos();
    QByteArray bytes = m_file.readLine(LogLine::longest + 1);
    const bool whole = bytes.endsWith('\n') || bytes.size() >= LogLine::longest;
    if (bytes.isEmpty() || (!whole && !evenIfUnfinished)) {
        m_file.seek(begin);
        return false;
    }
    while (bytes.endsWith('\n') || bytes.endsWith('\r')) {
        bytes.chop(1);
    }
    m_sink({plainText(bytes), begin, m_file.pos()});
    return true;
}

void LineReader::readNewLines() {
    const QDeadlineTimer deadline(100);
    while (!deadline.hasExpired() && readLine(false)) {
    }
}

void LineReader::finish() {
    const qint64 size = m_file.size();
    while (m_file.pos() < size && readLine(true)) {
    }
}

QString tailOf(const QString& path, qint64 begin, qint64 limit, qint64 end) {
    QFile file(path);
    const bool opened = file.open(QIODevice::ReadOnly);
    const qint64 last = end == LogSpan::toEnd ? file.size() : end;
    if (!opened || !file.seek(std::max(begin, last - limit))) {
        throwFileError(path, file.errorString());
    }
    return plainText(file.read(std::max<qint64>(0, last - file.pos())));
}

} // namespace shakedown
