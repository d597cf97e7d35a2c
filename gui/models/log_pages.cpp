#include "models/log_pages.h"

#include "model/error.h"
#include "process/files.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

constexpr qint64 pieceBytes = 2048;
constexpr qint64 pageBytes = 96 << 10;
constexpr qsizetype pageRows = 1200;

void applyGraphicCodes(const QString& codes, TextLook& look) {
    static const QMap<int, Tone> tones{{30, Tone::Plain},  {31, Tone::Bad},    {32, Tone::Good},
                                       {33, Tone::Warn},   {34, Tone::Accent}, {35, Tone::Accent},
                                       {36, Tone::Accent}, {37, Tone::Plain},  {39, Tone::Plain}};
    for (const QString& word : codes.split(';')) {
        const int code = word.toInt();
        if (code == 38 || code == 48) {
            return; // The numbers that follow are a colour of their own, which may suit no theme.
        }
        look.bold = code == 1 || (look.bold && code != 0 && code != 22);
        look.tone = code == 0 ? Tone::Plain : tones.value(code >= 90 ? code - 60 : code, look.tone);
    }
}

LogRow logRowOf(qint64 begin, QByteArrayView bytes) {
    static const QRegularExpression terminalCode("\x1b\\[([0-9;?]*)([A-Za-z])|[\r\n]");
    // Each of these would start a new paragraph in a text view.
    static const QRegularExpression separator(R"([\x{2029}\x{fdd0}\x{fdd1}])");
    const QString written = QString::fromUtf8(bytes).replace(separator, " ");
    LogRow row{begin};
    TextLook look;
    qsizetype done = 0;
    const auto takeUpTo = [&](qsizetype end) {
        look.start = static_cast<int>(row.text.size());
        look.length = static_cast<int>(end - done);
        row.text += QStringView(written).sliced(done, end - done);
        if (look.length > 0 && (look.bold || look.tone != Tone::Plain)) {
            row.looks << look;
        }
    };
    for (const QRegularExpressionMatch& code : terminalCode.globalMatch(written)) {
        takeUpTo(code.capturedStart());
        done = code.capturedEnd();
        if (code.capturedView(2) == u"m") {
            applyGraphicCodes(code.captured(1), look);
        }
    }
    takeUpTo(written.size());
    return row;
}

class PagedFile {
public:
    explicit PagedFile(const LogSpan& span) : m_file(span.file) {
        if (!m_file.open(QIODevice::ReadOnly)) {
            throwFileError(span.file, m_file.errorString());
        }
        end = span.end == LogSpan::toEnd ? m_file.size() : std::min(span.end, m_file.size());
        begin = std::min(span.begin, end);
    }

    QByteArray bytes(qint64 from, qint64 to) {
        m_file.seek(from);
        return m_file.read(std::min(to, end) - from);
    }

    /// Calls `take` with the start and bytes of each row that starts in [from, to).
    void visitRows(qint64 from, qint64 to,
                   const std::function<void(qint64, QByteArrayView)>& take) {
        const qint64 first = std::max(begin, from - 2 * pieceBytes);
        const QByteArray read = bytes(first, to + 2 * pieceBytes + 4);
        qint64 line = first; // Perhaps too late, but then by too little to matter from `from` on.
        for (qint64 start = first; start < std::min(to, first + read.size());) {
            // At fixed offsets, so that the pieces are the same wherever the reading starts.
            const qint64 least = std::max(line + pieceBytes, start + 1);
            qsizetype cut = (least + pieceBytes - 1) / pieceBytes * pieceBytes - first;
            for (int more = 0; more < 3 && cut < read.size() && (read[cut] & 0xc0) == 0x80;
                 ++more) {
                ++cut;
            }
            const QByteArrayView rest =
                QByteArrayView(read).first(std::min(cut, read.size())).sliced(start - first);
            const qsizetype newline = rest.indexOf('\n');
            const QByteArrayView row = newline < 0 ? rest : rest.first(newline + 1);
            if (start >= from) {
                take(start, row);
            }
            start += row.size();
            line = newline < 0 ? line : start;
        }
    }

    qint64 begin = 0;
    qint64 end = 0;

private:
    QFile m_file;
};

/// In lower case and without terminal codes. Going through text would take five times as long.
QByteArray foldedBytes(QByteArray bytes) {
    char* const first = bytes.data();
    char* next = first;
    bool inCode = false;
    for (const char byte : std::as_const(bytes)) {
        const char lower = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte;
        inCode = inCode || byte == '\x1b';
        *next = lower;
        next += inCode ? 0 : 1;
        inCode = inCode && (lower < 'a' || lower > 'z') && byte != '\n';
    }
    bytes.truncate(next - first);
    return bytes;
}

/// In order, among the rows that start in [from, to). A match may run on into the next piece.
QList<LogPlace> matchesIn(PagedFile& file, qint64 from, qint64 to, const QString& text) {
    const QByteArray needle = text.toUtf8().toLower();
    const qint64 reach = to + 2 * pieceBytes + needle.size();
    if (!foldedBytes(file.bytes(from, reach)).contains(needle)) {
        return {};
    }
    QList<LogPlace> places;
    LogRow unfinished;
    file.visitRows(from, reach, [&](qint64 start, QByteArrayView bytes) {
        if (unfinished.text.isEmpty() && bytes.endsWith('\n') &&
            !foldedBytes(bytes.toByteArray()).contains(needle)) {
            return;
        }
        const LogRow row = logRowOf(start, bytes);
        const QString joined = unfinished.text + row.text;
        const int carried = static_cast<int>(unfinished.text.size());
        for (qsizetype at = std::max<qsizetype>(carried - text.size() + 1, 0);
             (at = joined.indexOf(text, at, Qt::CaseInsensitive)) >= 0; ++at) {
            const int column = static_cast<int>(at);
            places << (column < carried ? LogPlace{unfinished.begin, column}
                                        : LogPlace{start, column - carried});
        }
        unfinished = bytes.endsWith('\n') ? LogRow() : row;
    });
    places.removeIf([to](const LogPlace& place) { return place.row >= to; });
    return places;
}

} // namespace

LogPage readLogPage(const LogSpan& span, qint64 around) {
    PagedFile file(span);
    around = std::clamp(around, file.begin, file.end);
    const qint64 to = std::min(file.end, std::max(around + pageBytes / 2, file.begin + pageBytes));
    const qint64 from = std::max(file.begin, to - pageBytes);
    QList<std::pair<qint64, QByteArray>> rows;
    file.visitRows(from, to, [&rows](qint64 start, QByteArrayView bytes) {
        rows.emplaceBack(start, bytes.toByteArray());
    });
    const qsizetype middle =
        std::ranges::count_if(rows, [around](const auto& row) { return row.first < around; });
    rows = rows.mid(std::max<qsizetype>(std::min(middle - pageRows / 2, rows.size() - pageRows), 0),
                    pageRows);
    LogPage page{.logBegin = file.begin, .logEnd = file.end};
    for (const auto& [start, bytes] : std::as_const(rows)) {
        page.rows << logRowOf(start, bytes);
        page.endsLog = start + bytes.size() == file.end;
    }
    page.startsLog = rows.isEmpty() || rows.first().first == file.begin;
    return page;
}

std::optional<LogPlace> findInLog(const LogSpan& span, const QString& text, LogPlace from,
                                  Direction direction, const std::stop_token& stop) {
    constexpr qint64 blockBytes = 256 << 10;
    PagedFile file(span);
    const bool forward = direction == Direction::Forward;
    const qint64 blocks = (file.end - file.begin) / blockBytes + 1;
    const qint64 own = (std::clamp(from.row, file.begin, file.end) - file.begin) / blockBytes;
    // Its own block comes first and last, for the matches on either side of `from`.
    for (qint64 step = 0; step <= blocks && !text.isEmpty(); ++step) {
        throwIfCancelled(stop);
        const qint64 start =
            file.begin + (own + (forward ? step : blocks - step)) % blocks * blockBytes;
        QList<LogPlace> places = matchesIn(file, start, start + blockBytes, text);
        places.removeIf(
            [&](const LogPlace& place) { return step == 0 && (place < from) == forward; });
        if (!places.isEmpty()) {
            return forward ? places.first() : places.last();
        }
    }
    return std::nullopt;
}

} // namespace shakedown
