#include "perf/output_numbers.h"

#include "perf/output_line.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace shakedown {
namespace {

constexpr qsizetype mostLinesToHeading = 40;

/// The first group of each match, or all of it if there is none.
QList<TextRange> matchesOf(const QString& pattern, const QString& output) {
    const QRegularExpression expression(pattern);
    const int group = std::min(expression.captureCount(), 1);
    QList<TextRange> found;
    const auto search = [&](const QString& text, qsizetype offset) {
        for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
            found.append({offset + match.capturedStart(group), offset + match.capturedEnd(group)});
        }
    };
    if (!expression.isValid()) {
        return found;
    }
    if (pattern.contains(R"(\n)")) {
        search(output, 0);
        return found;
    }
    qsizetype offset = 0;
    for (const QString& line : output.split('\n')) {
        search(line, offset);
        offset += line.size() + 1;
    }
    return found;
}

Better directionOf(const QString& label, const QString& unit) {
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression rate("/(?:s|sec|second|min|[mun]s)$|ps$|hz$", anyCase);
    static const QRegularExpression gain(
        "throughput|bandwidth|speed|score|accuracy|per.sec|(?<![a-z])(?<!error.)(?<!miss.)rate",
        anyCase);
    const bool higher =
        unit.contains(rate) || ((unit.isEmpty() || unit == "%") && label.contains(gain));
    return higher ? Better::Higher : Better::Lower;
}

/// Tries ever more particular patterns until one matches the wanted number and no other.
class Search {
public:
    Search(const QString& output, TextRange number)
        : m_output(output), m_number(number), m_above(output.left(number.begin).split('\n')),
          m_line(output.section('\n', m_above.size() - 1, m_above.size() - 1)),
          m_at(std::ranges::find(m_line.pieces(), m_above.last().size(), &Piece::begin) -
               m_line.pieces().begin()) {
        m_above.removeLast();
    }

    std::optional<Metric> metric() {
        QString pattern = m_line.pattern(m_at, false);
        if (!isOnly(pattern)) {
            pattern = withPins();
        }
        if (!isOnly(pattern)) {
            pattern = underHeading(pattern).value_or(countedFromEnd(pattern));
        }
        if (capturedBy(pattern, m_output) != m_number) {
            return std::nullopt;
        }
        const QString label = (m_heading + " " + m_line.labelBefore(m_at)).trimmed();
        const QString unit = m_line.unitOf(m_at);
        return Metric{label, pattern, unit, directionOf(m_line.labelBefore(m_at), unit)};
    }

private:
    [[nodiscard]] bool isOnly(const QString& pattern) const {
        return matchesOf(pattern, m_output) == QList{m_number};
    }

    /// The whole line, with those of its round numbers spelt out that rule out other lines.
    QString withPins() {
        constexpr int mostTries = 16;
        qsizetype count = matchesOf(m_line.pattern(m_at, true), m_output).size();
        int tries = 0;
        for (qsizetype i = 0; i < m_line.pieces().size() && count > 1 && tries < mostTries; ++i) {
            if (i != m_at && m_line.looksGiven(i)) {
                ++tries;
                m_line.pin(i, true);
                const qsizetype now = matchesOf(m_line.pattern(m_at, true), m_output).size();
                m_line.pin(i, now < count);
                count = now;
            }
        }
        return m_line.pattern(m_at, true);
    }

    /// So many lines below the nearest one that has no like.
    std::optional<QString> underHeading(const QString& line) {
        for (qsizetype up = 1; up <= std::min(m_above.size(), mostLinesToHeading); ++up) {
            const OutputLine heading(m_above.at(m_above.size() - up));
            const QString label = heading.labelBefore(heading.pieces().size());
            const QString between = up == 1 ? "" : QString(R"((?:.*\n){%1})").arg(up - 1);
            const QString top = heading.pattern(-1, true);
            const QString pattern = "(?m)" + top + R"(.*\n)" + between + line;
            if (!label.isEmpty() && matchesOf(top, m_output).size() == 1 && isOnly(pattern)) {
                m_heading = label;
                return pattern;
            }
        }
        return std::nullopt;
    }

    /// The last such line that has as many more after it.
    [[nodiscard]] QString countedFromEnd(const QString& line) const {
        const QList<TextRange> all = matchesOf(line, m_output);
        const qsizetype later = all.size() - 1 - all.indexOf(m_number);
        return later == 0
                   ? line
                   : QString(R"((?m)%1(?=(?>(?:.*\n)+?%1){%2}))").arg(line, QString::number(later));
    }

    const QString& m_output;
    TextRange m_number;
    QStringList m_above;
    OutputLine m_line;
    qsizetype m_at;
    QString m_heading;
};

} // namespace

QList<TextRange> numbersIn(const QString& output) {
    QList<TextRange> numbers;
    qsizetype offset = 0;
    for (const QString& text : output.split('\n')) {
        const OutputLine line(text);
        for (const Piece& piece : line.pieces()) {
            if (piece.kind == Piece::Kind::Number) {
                numbers.append({offset + piece.begin, offset + piece.begin + piece.text.size()});
            }
        }
        offset += text.size() + 1;
    }
    return numbers;
}

std::optional<TextRange> capturedBy(const QString& pattern, const QString& output) {
    const QList<TextRange> all = matchesOf(pattern, output);
    if (all.isEmpty() || QRegularExpression(pattern).captureCount() < 1) {
        return std::nullopt;
    }
    return all.last();
}

std::optional<Metric> metricAt(const QString& output, TextRange number) {
    return Search(output, number).metric();
}

} // namespace shakedown
