#include "ci/logs/log_text.h"

#include "model/error.h"
#include "model/log_line.h"
#include "model/text.h"

#include <QFile>
#include <QStringDecoder>

namespace shakedown::cilog {
namespace {

constexpr char16_t escape = 0x1b;

/// In `shape`, 0 is any digit and ? is any character.
bool hasShape(QStringView text, std::string_view shape) {
    if (text.size() < qsizetype(shape.size())) {
        return false;
    }
    for (std::size_t at = 0; at < shape.size(); ++at) {
        const char16_t is = text[qsizetype(at)].unicode();
        if (shape[at] == '0' ? is < '0' || is > '9' : shape[at] != '?' && shape[at] != is) {
            return false;
        }
    }
    return true;
}

/// The length of the terminal code that `text` begins with, after its escape character.
qsizetype codeLength(QStringView text) {
    if (text.startsWith(u"[8mha:")) { // A Jenkins console note, hidden up to the next code.
        const qsizetype next = text.indexOf(QChar(escape));
        return next < 0 ? text.size() : next;
    }
    qsizetype at = 1;
    if (text.startsWith('[')) {
        while (at < text.size() && text[at].unicode() >= ' ' && text[at].unicode() < '@') {
            ++at;
        }
        ++at;
    } else if (text.startsWith(']')) { // A link or a title.
        while (at < text.size() && text[at] != '\a' && text[at] != QChar(escape)) {
            ++at;
        }
        at += at < text.size() && text[at] == '\a' ? 1 : 0;
    } else if (text.startsWith('(')) {
        at = 2;
    }
    return std::min(at, text.size());
}

class LineCleaner {
public:
    PlainLine clean(QStringView text) {
        PlainLine line;
        if (text.contains('\t')) {
            takeColumns(text, line);
        }
        if (text.startsWith(QChar(QChar::ByteOrderMark))) {
            text = text.sliced(1);
        }
        // gh spells the escape character out.
        if (!line.job.isEmpty() && text.contains('^') && text.contains(u"^[[")) {
            m_respelt = text.toString().replace("^[[", "\x1b[");
            text = m_respelt;
        }
        // Copied from a terminal or a web page, a log has padding and no-break spaces.
        if (text.contains(QChar(QChar::Nbsp))) {
            m_respelt = text.toString().replace(QChar::Nbsp, ' ');
            text = m_respelt;
        }
        line.text = withoutStamp(withoutCodes(text));
        // This space is the runner's own, as in Cargo's "test a ... ".
        const bool padded = !line.text.endsWith(u"... ");
        while (padded && line.text.endsWith(' ')) {
            line.text.chop(1);
        }
        return line;
    }

private:
    static constexpr std::string_view isoShape = "0000-00-00T00:00:00";

    void takeColumns(QStringView& text, PlainLine& line) {
        const qsizetype first = text.indexOf('\t');
        const qsizetype second = text.indexOf('\t', first + 1);
        if (first < 1 || second < 0 || hasShape(text, isoShape)) {
            return;
        }
        // The later lines of one message have the columns, but no time.
        if (const QStringView columns = text.first(second + 1); columns != m_columns) {
            const QStringView rest = text.sliced(second + 1);
            if (!hasShape(rest, isoShape) && !hasShape(rest.mid(1), isoShape)) {
                return;
            }
            m_columns = columns.toString();
        }
        line.job = text.first(first);
        line.step = text.sliced(first + 1, second - first - 1);
        text = text.sliced(second + 1);
    }

    QStringView withoutCodes(QStringView text) {
        qsizetype at = text.indexOf(QChar(escape));
        if (at < 0) {
            return text;
        }
        m_plain.resize(0);
        for (; at >= 0; at = text.indexOf(QChar(escape))) {
            m_plain += text.first(at);
            text = text.sliced(at + 1);
            text = text.sliced(codeLength(text));
        }
        return m_plain += text;
    }

    QStringView withoutStamp(QStringView text) {
        const bool bracket = text.startsWith('[');
        const QStringView stamp = text.sliced(bracket ? 1 : 0);
        if (hasShape(stamp, isoShape) || hasShape(stamp, "00:00:00")) {
            const qsizetype space = stamp.indexOf(' ');
            const QStringView word = space < 0 ? stamp : stamp.first(space);
            const QStringView rest = stamp.mid(word.size() + 1);
            if (bracket ? word.endsWith(']') : word.endsWith('Z')) {
                // GitLab adds the stream, and a plus if the line goes on from the last.
                const bool stream = hasShape(rest, "00O") || hasShape(rest, "00E");
                return stream && !bracket ? rest.mid(4) : rest;
            }
            if (!bracket && (word.size() == 8 || (word.size() == 12 && word[8] == '.'))) {
                // Jenkins leaves two spaces in a pipeline, and one in other jobs.
                m_padded = m_padded && (rest.isEmpty() || rest.startsWith(' '));
                return m_padded ? rest.mid(1) : rest;
            }
        }
        constexpr std::string_view webShape = "???, 00 ??? 0000 00:00:00 GMT";
        return hasShape(text, webShape) ? text.mid(qsizetype(webShape.size()) + 1) : text;
    }

    QString m_columns;
    QString m_respelt;
    QString m_plain;
    bool m_padded = true;
};

/// A line ends at LF, at CR, or at an LF with any number of CRs before it.
class LineSplitter {
public:
    explicit LineSplitter(std::function<void(QStringView)> sink) : m_sink(std::move(sink)) {}

    void read(QStringView text) {
        qsizetype feed = -1;
        for (qsizetype at = 0; at < text.size();) {
            if (m_returns > 0 && text[at] == '\r') {
                ++m_returns;
                ++at;
                continue;
            }
            if (m_returns > 0 && text[at] == '\n') {
                m_returns = 0;
                ++at;
                continue;
            }
            for (; m_returns > 1; --m_returns) {
                m_sink({});
            }
            if (feed < at) {
                feed = text.indexOf('\n', at);
                feed = feed < 0 ? text.size() : feed;
            }
            const qsizetype length = text.sliced(at, feed - at).indexOf('\r');
            const qsizetype end = length < 0 ? feed : at + length;
            m_returns = length < 0 ? 0 : 1;
            take(text.sliced(at, end - at), end < text.size());
            at = end + 1;
        }
    }

    void finish() {
        if (!m_partial.isEmpty()) {
            take({}, true);
        }
    }

private:
    void take(QStringView part, bool ends) {
        part = part.left(LogLine::longest - m_partial.size());
        if (ends && m_partial.isEmpty()) {
            m_sink(part);
            return;
        }
        m_partial += part;
        if (ends) {
            m_sink(std::exchange(m_partial, {}));
        }
    }

    std::function<void(QStringView)> m_sink;
    QString m_partial;
    qint64 m_returns = 0;
};

} // namespace

void readPlainLines(const QString& path, const std::stop_token& stop, const ProgressSink& progress,
                    const std::function<void(const PlainLine&)>& sink) {
    constexpr qint64 chunk = 256 << 10;
    constexpr qint64 chunksPerReport = 16;
    QFile file(path);
    const auto unreadable = [&] {
        return Error::input(
            {"unreadable-results", tr("Cannot read %1").arg(path), {file.errorString()}});
    };
    if (!file.open(QIODevice::ReadOnly)) {
        throw unreadable();
    }
    QStringDecoder decode(
        QStringConverter::encodingForData(file.peek(4)).value_or(QStringConverter::Utf8));
    LineCleaner cleaner;
    LineSplitter splitter([&](QStringView text) { sink(cleaner.clean(text)); });
    for (qint64 chunks = 0;; ++chunks) {
        throwIfCancelled(stop);
        const QByteArray bytes = file.read(chunk);
        if (file.error() != QFile::NoError) {
            throw unreadable();
        }
        if (progress && (bytes.isEmpty() || chunks % chunksPerReport == 0)) {
            progress({file.pos(), file.size(), tr("Reading the log"), true});
        }
        if (bytes.isEmpty()) {
            break;
        }
        splitter.read(QString(decode(bytes)));
    }
    splitter.finish();
}

} // namespace shakedown::cilog
