#include "formats/value_diff.h"

#include <QRegularExpression>

#include <algorithm>
#include <vector>

namespace shakedown {
namespace {

QStringList piecesOf(const QString& value, bool atCommas) {
    constexpr qsizetype mostPieces = 2000;
    static const QRegularExpression lineEnd(R"(\n|(?<=\\n)(?!"?$))");
    static const QRegularExpression comma("(?<=,) ");
    QStringList pieces = value.split(atCommas ? comma : lineEnd);
    if (pieces.size() > mostPieces) {
        pieces = pieces.first(mostPieces) << pieces.mid(mostPieces).join(' ');
    }
    return pieces;
}

void markChange(DiffLine& one, DiffLine& other) {
    const qsizetype begin = std::ranges::mismatch(one.text, other.text).in1 - one.text.begin();
    const qsizetype end = std::mismatch(one.text.rbegin(), one.text.rend() - begin,
                                        other.text.rbegin(), other.text.rend() - begin)
                              .first -
                          one.text.rbegin();
    for (DiffLine* line : {&one, &other}) {
        line->changeBegin = begin;
        line->changeEnd = line->text.size() - end;
    }
}

void addChange(QList<DiffLine>& lines, QList<DiffLine>& gone, QList<DiffLine>& come) {
    for (qsizetype at = 0; at < std::min(gone.size(), come.size()); ++at) {
        markChange(gone[at], come[at]);
    }
    lines << std::exchange(gone, {}) << std::exchange(come, {});
}

} // namespace

QList<DiffLine> diffOfValues(const QString& expected, const QString& actual) {
    constexpr qsizetype longLine = 70;
    const bool atCommas = std::max(expected.size(), actual.size()) > longLine &&
                          piecesOf(expected, false).size() == 1 &&
                          piecesOf(actual, false).size() == 1;
    const QStringList left = piecesOf(expected, atCommas);
    const QStringList right = piecesOf(actual, atCommas);

    // The length of the longest common subsequence of each two tails.
    std::vector<std::vector<quint16>> common(left.size() + 1,
                                             std::vector<quint16>(right.size() + 1));
    for (qsizetype i = left.size() - 1; i >= 0; --i) {
        for (qsizetype j = right.size() - 1; j >= 0; --j) {
            common[i][j] = left[i] == right[j] ? static_cast<quint16>(common[i + 1][j + 1] + 1)
                                               : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    QList<DiffLine> lines;
    QList<DiffLine> gone;
    QList<DiffLine> come;
    for (qsizetype i = 0, j = 0; i < left.size() || j < right.size();) {
        if (i < left.size() && j < right.size() && left[i] == right[j]) {
            addChange(lines, gone, come);
            lines << DiffLine{.text = left[i++]};
            ++j;
        } else if (j == right.size() || (i < left.size() && common[i + 1][j] >= common[i][j + 1])) {
            gone << DiffLine{DiffLine::Side::Expected, left[i++]};
        } else {
            come << DiffLine{DiffLine::Side::Actual, right[j++]};
        }
    }
    addChange(lines, gone, come);
    return lines;
}

} // namespace shakedown
