// Turns each row's cells into named values. Rows of one name are its repeated samples.
#include "formats/benchmarks/metric_names.h"
#include "formats/benchmarks/readers.h"
#include "formats/benchmarks/table.h"
#include "model/text.h"

#include <QSet>

namespace shakedown {
namespace {

QString partOfName(const TableRow& row, const QString& column) {
    const TableCell cell = row.cells.value(column);
    return cell.number && column != "name" ? column + "=" + cell.text : cell.text;
}

QStringList rowNames(const Table& table, const TableLayout& layout) {
    QStringList keyed;
    for (const TableRow& row : table.rows) {
        QStringList parts;
        for (const QString& column : layout.keys) {
            parts << partOfName(row, column);
        }
        keyed << parts.join(' ').simplified();
    }
    QStringList names = keyed;
    for (const QString& column : layout.parameters) {
        QHash<QString, QSet<QString>> seen;
        for (qsizetype i = 0; i < keyed.size(); ++i) {
            seen[keyed[i]] << partOfName(table.rows[i], column);
        }
        for (qsizetype i = 0; i < keyed.size(); ++i) {
            if (seen[keyed[i]].size() > 1) {
                names[i] += " " + partOfName(table.rows[i], column);
            }
        }
    }
    return names;
}

QString withUnit(const QString& metric, const QString& unit) {
    return unit == unitOfMetric(metric) ? metric : metric + " " + unit;
}

class Cells {
public:
    Cells(const Table& table, const TableChoice& choice)
        : m_table(table), m_choice(choice), m_layout(layoutOf(table, choice)),
          m_values(table.fileName), m_problem(table.problem) {
        for (const ValueColumn& column : m_layout.values) {
            m_metrics << column.metric;
        }
    }

    BenchmarkReport read() {
        const QStringList names = rowNames(m_table, m_layout);
        for (qsizetype i = 0; i < names.size(); ++i) {
            const TableRow& row = m_table.rows[i];
            if (names[i].isEmpty() && !m_layout.keys.isEmpty()) {
                m_problem = tr("%1 of %2 has no name.").arg(row.place, m_table.fileName);
                continue;
            }
            for (const ValueColumn& column : m_layout.values) {
                add(row, names[i], column);
            }
        }
        return {.values = m_values.take(), .problem = m_problem};
    }

private:
    [[nodiscard]] static QString textIn(const TableRow& row, const QString& column) {
        return column.isEmpty() ? QString() : row.cells.value(column).text;
    }

    [[nodiscard]] ReportedValue described(const TableRow& row, const QString& rowName,
                                          const ValueColumn& column) const {
        ReportedValue value{.name = rowName, .earlier = column.earlier};
        if (m_metrics.size() > 1 || rowName.isEmpty()) {
            value.name += (rowName.isEmpty() ? "" : ": ") + column.metric;
        }
        // As in {"load_ms": 12}, where the column says nothing.
        const QString metric = column.metric == "value" ? rowName : column.metric;
        const QString rowUnit = textIn(row, m_layout.unit);
        QStringList units{m_choice.unit, unitOfMetric(column.metric == "value" ? "" : metric),
                          rowUnit, unitOfMetric(metric)};
        units.removeAll(QString());
        value.unit = units.value(0);
        std::optional<Better> better =
            m_choice.values.isEmpty()
                ? fromName<Better>(textIn(row, m_layout.better).toLower().toStdString())
                : m_choice.better;
        if (!better) {
            better = directionOfMetric(column.metric == "value" && !rowUnit.isEmpty()
                                           ? rowUnit
                                           : withUnit(metric, value.unit));
        }
        value.better = better.value_or(Better::Lower);
        value.advisory = !better;
        return value;
    }

    void add(const TableRow& row, const QString& rowName, const ValueColumn& column) {
        ReportedValue blank = described(row, rowName, column);
        const TableCell cell = row.cells.value(column.column);
        // A side may lack a row, and a record a field.
        const bool paired = column.metric != column.column;
        const bool absent = !row.cells.contains(column.column) && m_choice.values.isEmpty();
        if (absent || (cell.text.isEmpty() && (paired || blank.advisory))) {
            return;
        }
        double scale = 1;
        if (blank.unit == textIn(row, m_layout.unit) && nanosecondsIn(blank.unit) > 0) {
            scale =
                nanosecondsIn(std::exchange(blank.unit, "ns")); // It may differ from run to run.
        }
        const QString place =
            tr("%1 of %2, column “%3”").arg(row.place, m_table.fileName, column.column);
        ReportedValue& value = m_values[blank];
        if (value.unit != blank.unit) {
            value.fail(
                tr("%1: It is in “%2” here and in “%3” above").arg(place, blank.unit, value.unit));
        } else if (cell.number && blank.advisory) {
            value.addCount(*cell.number * scale, place);
        } else if (cell.number) {
            value.add(*cell.number * scale, place);
        } else {
            value.fail(cell.text.isEmpty() ? tr("%1: It is empty").arg(place)
                                           : tr("%1: “%2” is not a number such as 1234.5")
                                                 .arg(place, clipped(cell.text, 80)));
            if (m_problem.isEmpty() && !value.advisory) {
                m_problem = value.problem + ".";
            }
        }
    }

    const Table& m_table;
    const TableChoice& m_choice;
    TableLayout m_layout;
    QSet<QString> m_metrics;
    NamedValues m_values;
    QString m_problem;
};

} // namespace

BenchmarkReport valuesOf(const Table& table, const TableChoice& choice) {
    return Cells(table, choice).read();
}

} // namespace shakedown
