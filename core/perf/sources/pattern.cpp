// Numbers that a regular expression captures in what a program prints, or writes to a file.
#include "model/text.h"
#include "perf/sources/source.h"
#include "process/line_reader.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>
#include <QSet>
#include <QTextStream>

namespace shakedown {
namespace {

/// The last text captured for each name. Earlier matches are warm-up or progress.
class Captures {
public:
    explicit Captures(const BenchmarkProgram& program)
        : m_program(program), m_pattern(program.pattern) {}

    void search(const QString& text) {
        for (const QRegularExpressionMatch& match : m_pattern.globalMatch(text)) {
            if (m_program.values.isEmpty()) {
                keep(m_program.name, match.captured(1));
            }
            for (const QString& group : m_program.values) {
                if (match.hasCaptured(group)) {
                    keep(nameOf(match, group), match.captured(group));
                    m_groupsSeen << group;
                }
            }
        }
    }

    [[nodiscard]] BenchmarkReport report(const QString& where) const {
        BenchmarkReport report;
        for (const QString& name : m_names) {
            ReportedValue& value =
                report.values.emplace_back(ReportedValue{name, m_program.unit, m_program.better});
            bool isNumber = false;
            const double number = QLocale(QLocale::English).toDouble(m_last[name], &isNumber);
            if (isNumber) {
                value.add(number);
            } else {
                value.fail(tr("“%1” is not a number").arg(clipped(m_last[name], 80)));
            }
        }
        for (const QString& group : m_program.values) {
            if (!m_groupsSeen.contains(group)) {
                report.problem = tr("Nothing in %1 matches the group “%2”").arg(where, group);
            }
        }
        if (m_names.isEmpty()) {
            report.problem = tr("No line of %1 matches “%2”").arg(where, m_program.pattern);
        } else if (m_names.size() == mostReportedValues) {
            report = {.problem = tr("The pattern finds 10,000 names or more in %1").arg(where)};
        }
        return report;
    }

private:
    [[nodiscard]] QString nameOf(const QRegularExpressionMatch& match, const QString& group) const {
        QStringList parts{m_program.name + ":"};
        for (const QString& key : m_program.keys) {
            parts << match.captured(key);
        }
        if (m_program.values.size() > 1 || m_program.keys.isEmpty()) {
            parts << group;
        }
        return parts.join(' ').simplified();
    }

    void keep(const QString& name, const QString& text) {
        if (!m_last.contains(name)) {
            if (m_names.size() == mostReportedValues) {
                return;
            }
            m_names << name;
        }
        m_last.insert(name, text);
    }

    const BenchmarkProgram& m_program;
    QRegularExpression m_pattern;
    QStringList m_names;
    QHash<QString, QString> m_last;
    QSet<QString> m_groupsSeen;
};

bool spansLines(const BenchmarkProgram& program) {
    return program.pattern.contains("\\n");
}

Sample samplePrinted(const BenchmarkSource& source) {
    constexpr qint64 searchedBytes = 1 << 20;
    const BenchmarkProgram& program = source.program;
    Captures captures(program);
    const LineSink eachLine = [&captures](const LogLine& line) {
        captures.search(line.text);
    };
    const Transcript::Ran ran = source.log.run(
        program.command, spansLines(program) ? LineSink() : eachLine, source.timeout);
    if (spansLines(program)) {
        static const QRegularExpression lineEnd("\r+(?=\n|\\z)");
        captures.search(tailOf(source.log.path(), ran.output.begin, searchedBytes, ran.output.end)
                            .remove(lineEnd));
    }
    return sampleFrom(
        {ran, ran.end.succeeded() ? captures.report(tr("its output")) : BenchmarkReport()},
        program.name);
}

Sample sampleWritten(const BenchmarkSource& source) {
    const BenchmarkProgram& program = source.program;
    const OutputFile file(program);
    const Transcript::Ran ran = source.log.run(program.command, {}, source.timeout);
    if (!ran.end.succeeded()) {
        return sampleFrom({ran});
    }
    const QString text = QTextStream(file.content()).readAll().replace("\r\n", "\n");
    Captures captures(program);
    for (const QString& piece : spansLines(program) ? QStringList(text) : text.split('\n')) {
        captures.search(piece);
    }
    return sampleFrom({ran, captures.report(file.name())}, program.name);
}

} // namespace

std::vector<Measurable> patternMeasurables(const BenchmarkSource& source) {
    const BenchmarkProgram& program = source.program;
    return {source.measurable(program.name, program.unit,
                              program.output.isEmpty() ? samplePrinted : sampleWritten)};
}

} // namespace shakedown
