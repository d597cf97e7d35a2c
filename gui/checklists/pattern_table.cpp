#include "checklists/pattern_table.h"

#include "model/text.h"
#include "options/fields.h"

#include <QHash>
#include <QProcess>

namespace shakedown {

FormTable* newPatternTable(const QString& title, const char* name,
                           const QList<qa::EntryPattern>& patterns) {
    auto* table = new FormTable(title, name, {{tr("field=value, such as os=linux channel=n*")}});
    for (const qa::EntryPattern& pattern : patterns) {
        table->addRow({pairsText(pattern)});
    }
    return table;
}

Variables distinctPairsIn(const QString& text) {
    const Variables pairs = variablesIn(text);
    if (pairs.size() != QProcess::splitCommand(text).size()) {
        refuse(tr("“%1” gives one name two values.").arg(text));
    }
    return pairs;
}

QList<qa::EntryPattern> patternsIn(const QList<QStringList>& rows,
                                   const QList<qa::EntryPattern>& originals) {
    QHash<QString, qa::EntryPattern> originalByText;
    for (const qa::EntryPattern& original : originals) {
        originalByText.insert(pairsText(original), original);
    }
    QList<qa::EntryPattern> patterns;
    for (const QStringList& cells : rows) {
        const QString& text = cells.first();
        patterns << (originalByText.contains(text) ? originalByText[text] : distinctPairsIn(text));
    }
    return patterns;
}

} // namespace shakedown
