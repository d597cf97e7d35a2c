// Tells what each column of a table is for, from its name and its cells.
#include "formats/benchmarks/metric_names.h"
#include "formats/benchmarks/readers.h"
#include "formats/benchmarks/table.h"
#include "model/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

enum class Role { Name, Parameter, Text, Value, Unit, Better, Remark };

bool holdsNumbers(const Table& table, const QString& column) {
    qsizetype balance = 0;
    bool any = false;
    for (const TableRow& row : table.rows) {
        const TableCell cell = row.cells.value(column);
        any = any || cell.number;
        balance += cell.number ? 1 : (cell.text.isEmpty() ? 0 : -1);
    }
    return any && balance >= 0;
}

Role roleOf(const Table& table, const QString& column) {
    const auto named = [](const char* pattern) {
        return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
    };
    static const std::vector<std::pair<QRegularExpression, Role>> roles{
        {named("(?:(?:test|bench|benchmark|case|model|kernel|metric|command) ?)?(?:name)?"),
         Role::Name},
        {named("units?"), Role::Unit},
        {named("better|direction"), Role::Better},
        {named(
             "(?:.* )?(?:diff|difference|delta|change|speedup)(?: .*)?|mark|verdict|status|notes?|"
             "comments?|date|timestamp|commit|index|id|run|rep|repeat|repetition|iterations?|"
             "sample|trial"),
         Role::Remark},
        {named("batch(?: ?size)?|size|length|count|width|height|dim|threads|workers|seed|[bkmn]"),
         Role::Parameter}};
    const QString words = wordsOfMetric(column).join(' ');
    if (words.isEmpty()) {
        return holdsNumbers(table, column) ? Role::Remark : Role::Text;
    }
    for (const auto& [pattern, role] : roles) {
        if (words.contains(pattern)) {
            return role;
        }
    }
    // A column of times that holds no number has failed, and is not text.
    return directionOfMetric(column) || words == "value" || holdsNumbers(table, column)
               ? Role::Value
               : Role::Text;
}

/// The column as the table spells it.
QStringList chosenColumns(const Table& table, QStringList names) {
    for (QString& name : names) {
        const auto found = std::ranges::find_if(table.columns, [&name](const QString& column) {
            return column.compare(name, Qt::CaseInsensitive) == 0;
        });
        if (found == table.columns.end()) {
            refuseReport(tr("%1 has no column “%2”, only %3.")
                             .arg(table.fileName, name, clipped(table.columns.join(", "), 200)));
        }
        name = table.columns.contains(name) ? name : *found;
    }
    return names;
}

void pairColumns(std::vector<ValueColumn>& values) {
    static const QRegularExpression olderWord(
        "old|base|baseline|before|ref|reference|prev|previous");
    static const QRegularExpression newerWord("new|head|after|current|candidate|pr");
    const auto stemOf = [](const ValueColumn& value, const QRegularExpression& side) {
        QStringList words = wordsOfMetric(value.column);
        const qsizetype at = words.indexOf(side);
        if (at >= 0) {
            words.removeAt(at);
        }
        return at < 0 ? std::nullopt : std::optional(words.join('_'));
    };
    for (ValueColumn& older : values) {
        const std::optional<QString> stem = stemOf(older, olderWord);
        for (ValueColumn& newer : values) {
            if (stem && &newer != &older && stem == stemOf(newer, newerWord)) {
                older.metric = newer.metric = *stem;
                older.earlier = true;
            }
        }
    }
}

} // namespace

TableLayout layoutOf(const Table& table, const TableChoice& choice) {
    TableLayout layout{.keys = chosenColumns(table, choice.keys)};
    QStringList values = chosenColumns(table, choice.values);
    QMap<Role, QStringList> others;
    for (const QString& column : table.columns) {
        if (!layout.keys.contains(column) && !values.contains(column)) {
            others[roleOf(table, column)] << column;
        }
    }
    if (choice.keys.isEmpty()) {
        layout.keys = others[Role::Name];
        if (layout.keys.isEmpty() && !others[Role::Text].isEmpty()) {
            layout.keys << others[Role::Text].takeFirst();
        }
        layout.parameters = others[Role::Text] + others[Role::Parameter];
        if (layout.keys.isEmpty()) {
            layout.keys = std::exchange(layout.parameters, {});
        }
    }
    layout.unit = others[Role::Unit].value(0);
    layout.better = others[Role::Better].value(0);
    for (const QString& column : values.isEmpty() ? others[Role::Value] : values) {
        layout.values.push_back({column, column});
    }
    if (layout.values.empty()) {
        refuseReport(tr("%1 has no column of measurements, such as 12.5.").arg(table.fileName));
    }
    if (choice.pairsColumns) {
        pairColumns(layout.values);
    }
    return layout;
}

} // namespace shakedown
