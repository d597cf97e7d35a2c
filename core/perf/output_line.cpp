#include "perf/output_line.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <array>
#include <bit>

namespace shakedown {
namespace {

using Kind = Piece::Kind;

/// Further from the number than this, a line only makes the pattern harder to read.
constexpr qsizetype mostPieces = 60;

/// Its groups are in the order of `kinds` below.
const QRegularExpression& pieceExpression() {
    static const QRegularExpression expression(
        // A path may hold spaces, so it lasts to the last separator of the word after one too.
        R"(((?<![\w/.)\]])(?:/|[A-Za-z]:[\\/])[^\s\d/\\]\S+(?: [^\s\d]\S*[/\\]\S{4,})*|\r|)"
        R"(\b0x[\da-fA-F]+\b|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,}\b(?<!\de\d\d)|)"
        R"(\b\d{4}-\d\d-\d\dT?|\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?|\b\d+\.\d+(?:\.\d+)+)|)"
        R"(((?:(?<![\w.-])-)?(?<!\d)(?:(?<!,)\d{1,3}(?:,\d{3})+(?!,?\d)|\d+))"
        R"((?:\.\d+|(?<!,\d)(?<!,\d\d),\d\d?(?= ?[^\W\d]))?(?:[eE][-+]?\d+)?)|)"
        R"(((?:[^\W\d]|%|(?<![.\w])\.(?=\d))(?:[\w%]|/(?=\w)|(?<=\d)\.(?=\d))*)|(\h+)|(.))",
        QRegularExpression::UseUnicodePropertiesOption);
    return expression;
}

QString literal(QString text) {
    static const QRegularExpression special(R"(([\\.^$|?*+()\[\]{}]))");
    return text.replace(special, R"(\\1)");
}

bool isText(const Piece& piece) {
    return piece.kind == Kind::Word || piece.kind == Kind::Number;
}

} // namespace

bool isMeasuringUnit(const QString& word) {
    static const QRegularExpression unit(
        "^(?:[nuµμm]?s|(?:nano|micro|milli|[num])?sec(?:ond)?s?|min(?:ute)?s|[kmgt]i?b|bytes|"
        "cycles|[fqtri]ps|[kmgt]?(?:fl|i)?ops|[kmg]?hz|[kmg]bps|%)$|^\\w+/[a-z]+$",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return word.contains(unit);
}

OutputLine::OutputLine(const QString& text) {
    constexpr std::array kinds{Kind::Varying, Kind::Number, Kind::Word, Kind::Space, Kind::Sign};
    for (const QRegularExpressionMatch& match : pieceExpression().globalMatch(text)) {
        m_pieces.append(
            {kinds.at(match.lastCapturedIndex() - 1), match.captured(), match.capturedStart()});
    }
}

qsizetype OutputLine::beside(qsizetype at, int step) const {
    return at + (piece(at + step).kind == Kind::Space ? 2 * step : step);
}

bool OutputLine::looksGiven(qsizetype at) const {
    static const QRegularExpression size("^(?:[kmgt]i?b|bytes)$",
                                         QRegularExpression::CaseInsensitiveOption);
    bool whole = false;
    const quint64 value = QString(piece(at).text).remove(',').toULongLong(&whole);
    const QString unit = piece(beside(at, 1)).text;
    return piece(at).kind == Kind::Number && whole &&
           (!isMeasuringUnit(unit) || unit.contains(size)) &&
           (value <= 32 || value % 100 == 0 || std::has_single_bit(value));
}

/// A program may print 980 us one time and 1.02 ms the next.
bool OutputLine::isUnitOfOther(qsizetype at, qsizetype captured) const {
    const qsizetype before = beside(at, -1);
    return piece(at).kind == Kind::Word && before != captured &&
           piece(before).kind == Kind::Number && !piece(before).pinned &&
           isMeasuringUnit(piece(at).text);
}

QString OutputLine::patternOf(qsizetype at, qsizetype captured) const {
    const Piece one = piece(at);
    if (one.kind == Kind::Space) {
        // Padding shrinks as a number grows.
        return isText(piece(at - 1)) && isText(piece(at + 1)) ? R"(\h+)" : R"(\h*)";
    }
    if (one.kind == Kind::Number && !one.pinned) {
        const bool inList = piece(at - 1).text == "," ||
                            (piece(at + 1).text == "," && piece(at + 2).kind != Kind::Space);
        const QString number = inList ? R"(-?\d[\d.eE+-]*)" : R"(-?\d[\d.,eE+-]*)";
        return at == captured ? "(" + number + ")" : number;
    }
    if (one.kind == Kind::Varying) {
        return ".+?";
    }
    return isUnitOfOther(at, captured) ? R"([^\s\d]+)" : literal(one.text);
}

QString OutputLine::pattern(qsizetype at, bool whole) const {
    qsizetype first = std::max<qsizetype>(0, at - mostPieces);
    QString text = first == 0 ? R"(^\h*)" : ".*";
    for (qsizetype i = first; i < at; ++i) {
        // What a progress display wrote over.
        if (piece(i).text == "\r") {
            first = i + 1;
            text = R"(^(?:.*\r)?\h*)";
        }
    }
    qsizetype next = first + (piece(first).kind == Kind::Space ? 1 : 0);
    const qsizetype last = std::min(m_pieces.size(), at + mostPieces);
    for (bool done = false; next < last && !done; ++next) {
        text += patternOf(next, at);
        done = !whole && next > at && piece(next).kind == Kind::Word;
    }
    if (const Piece end = piece(next - 1); end.kind == Kind::Word) {
        return text + (end.text.back().unicode() < 128 && end.text.back() != '%' ? R"(\b)" : "");
    }
    return text + (next == m_pieces.size() ? R"(\h*$)" : "");
}

QString OutputLine::labelBefore(qsizetype at) const {
    constexpr qsizetype mostWords = 6;
    QStringList words;
    for (qsizetype i = 0; i < m_pieces.size(); ++i) {
        const Piece one = piece(i);
        if (one.pinned || (i < at && one.kind == Kind::Word && !isUnitOfOther(i, at))) {
            words << one.text;
        }
    }
    return words.mid(std::max<qsizetype>(0, words.size() - mostWords)).join(' ');
}

QString OutputLine::unitOf(qsizetype at) const {
    const qsizetype next = beside(at, 1);
    const QString word = piece(next).kind == Kind::Word ? piece(next).text : QString();
    if (const qsizetype per = beside(next, 1); !word.isEmpty() && piece(per).text == "per") {
        const QString divisor = piece(beside(per, 1)).text;
        return word + "/" + (divisor.startsWith("sec") ? "s" : divisor);
    }
    if (isMeasuringUnit(word)) {
        return word;
    }
    // As in "Time (ms): 3", "latency_ms=3" and "fps: 60".
    for (qsizetype i = at - 1; i >= 0 && piece(i).kind != Kind::Number; --i) {
        if (const QString last = piece(i).text.section('_', -1); piece(i).kind == Kind::Word) {
            return isMeasuringUnit(last) && !isUnitOfOther(i, at) ? last : QString();
        }
    }
    return {};
}

} // namespace shakedown
