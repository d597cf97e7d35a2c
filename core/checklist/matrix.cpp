#include "checklist/matrix.h"

#include "formats/json_field.h"
#include "model/error.h"
#include "model/glob.h"
#include "model/text.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace shakedown::qa {
namespace {

constexpr qsizetype mostMatrixFields = 100;
constexpr qsizetype longestEntryName = 200;

[[noreturn]] void refuseMatrix(const QString& source, const QString& complaint,
                               const QString& remedy) {
    throw Error::input({.code = "bad-matrix",
                        .summary = tr("In %1, %2.").arg(source, complaint),
                        .remedy = remedy});
}

[[noreturn]] void refuseEntryCount(const QString& source) {
    refuseMatrix(source, tr("the matrix has over %1 entries").arg(mostEntries),
                 tr("Use fewer values, or split it into several checklists."));
}

QString matrixVariableOf(const QString& field) {
    return "MATRIX_" + field.toUpper().replace('-', '_').replace('.', '_');
}

/// A short name is near many others, and `cython_version` is no slip.
void requireNoTypo(const QString& field, const QString& place, const QString& source) {
    constexpr qsizetype shortest = 12;
    const QString meant = likelyMeant(field, meaningfulFields());
    if (meant != field && meant.size() >= shortest && meant.front() == field.front()) {
        refuseMatrix(source, tr("the field “%1” of %2 would be ignored").arg(field, place),
                     tr("Did you mean “%1”?").arg(meant));
    }
}

/// Refuses a field that cannot be told from another once it is a variable. That includes
/// `python-version`, which would otherwise be ignored, and pass on any Python.
void requireUsableFields(const WrittenMatrix& matrix, const QString& source) {
    static const QRegularExpression usable(R"(\A[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}\z)");
    QHash<QString, QString> fieldByVariable;
    for (const QString& field : meaningfulFields()) {
        fieldByVariable.insert(matrixVariableOf(field), field);
    }
    QSet<QString> seen;
    const auto admit = [&](const QString& field, const QString& place) {
        if (!field.contains(usable)) {
            refuseMatrix(source,
                         tr("the field “%1” of %2 cannot be a variable's name")
                             .arg(clipped(field, 100), place),
                         tr("Use letters from a to z, digits, and _ - or a dot."));
        }
        const QString variable = matrixVariableOf(field);
        if (const QString other = fieldByVariable.value(variable, field); other != field) {
            refuseMatrix(source,
                         tr("the field “%1” of %2 and the field “%3” would both be %4")
                             .arg(field, place, other, variable),
                         tr("Write “%1”, or choose another name.").arg(other));
        }
        requireNoTypo(field, place, source);
        fieldByVariable.insert(variable, field);
        seen << field;
        if (seen.size() > mostMatrixFields) {
            refuseMatrix(source, tr("the matrix has over %1 fields").arg(mostMatrixFields), {});
        }
    };
    for (const Axis& axis : matrix.axes) {
        if (seen.contains(axis.field) ||
            QStringList{"include", "exclude", "generator"}.contains(axis.field)) {
            refuseMatrix(source, tr("the name of the axis “%1” is taken").arg(axis.field), {});
        }
        admit(axis.field, tr("the axes"));
    }
    for (qsizetype i = 0; i < matrix.include.size(); ++i) {
        const QString place = tr("entry %1").arg(i + 1);
        if (matrix.include[i].isEmpty()) {
            refuseMatrix(source, tr("%1 has no fields").arg(place), tr("Fill it, or remove it."));
        }
        for (const QString& field : matrix.include[i].keys()) {
            admit(field, place);
        }
    }
}

QStringList axisFieldsOf(const WrittenMatrix& matrix) {
    QStringList fields;
    for (const Axis& axis : matrix.axes) {
        fields << axis.field;
    }
    return fields;
}

QList<Variables> productOfAxes(const QList<Axis>& axes, const QString& source) {
    qsizetype size = 1;
    for (const Axis& axis : axes) {
        if (axis.values.isEmpty()) {
            refuseMatrix(source, tr("the axis “%1” has no values").arg(axis.field),
                         tr("Give it one, or remove it."));
        }
        size *= axis.values.size();
        if (size > mostEntries) {
            refuseEntryCount(source);
        }
    }
    QList<Variables> product(axes.isEmpty() ? 0 : 1);
    for (const Axis& axis : axes) {
        QList<Variables> longer;
        for (Variables start : product) {
            for (const QString& value : axis.values) {
                start.insert(axis.field, value);
                longer << start;
            }
        }
        product = longer;
    }
    return product;
}

void removeExcluded(QList<Variables>& product, const EntryPattern& pattern, const QStringList& axes,
                    const QString& source) {
    if (pattern.isEmpty()) {
        refuseMatrix(source, tr("an item of “exclude” names no axis"), {});
    }
    QList<std::pair<QString, QRegularExpression>> globs;
    for (const auto& [field, glob] : pattern.asKeyValueRange()) {
        if (!axes.contains(field)) {
            const QString meant = likelyMeant(field.left(100), axes);
            refuseMatrix(source,
                         tr("“exclude” names “%1”, which is not an axis").arg(clipped(field, 100)),
                         meant.isEmpty() ? tr("It only takes combinations of the axes away.")
                                         : tr("Did you mean “%1”?").arg(meant));
        }
        globs.emplaceBack(field, globRegex(glob));
    }
    product.removeIf([&globs](const Variables& fields) {
        return std::ranges::all_of(globs, [&fields](const auto& glob) {
            return fields.value(glob.first).contains(glob.second);
        });
    });
}

/// Whether it joined any: each combination in which it would change no axis.
bool joinIncluded(QList<Variables>& product, const Variables& included, QStringList axes) {
    axes.removeIf([&included](const QString& axis) { return !included.contains(axis); });
    bool joined = false;
    for (Variables& fields : product) {
        const auto agrees = [&](const QString& axis) {
            return fields.value(axis) == included.value(axis);
        };
        if (std::ranges::all_of(axes, agrees)) {
            fields.insert(included);
            joined = true;
        }
    }
    return joined;
}

/// The axes, then the other fields but those that say how it is run and not what it is.
QStringList namingFieldsOf(const Variables& fields, const QStringList& axes) {
    QStringList others = fields.keys();
    others.removeIf([&axes](const QString& field) {
        return axes.contains(field) || field == "installation" || field.startsWith("slurm_");
    });
    return others.isEmpty() && axes.isEmpty() ? fields.keys() : axes + others;
}

MatrixEntry namedEntry(const Variables& fields, const QStringList& naming) {
    QStringList values;
    for (const QString& field : naming) {
        values << fields.value(field).simplified();
    }
    values.removeAll(QString());
    const QString given = fields.value("build_name").simplified();
    return {clipped(given.isEmpty() ? values.join(", ") : given, longestEntryName), fields};
}

/// PyTorch's generator repeats each name for each channel when it is asked for all of them.
void tellChannelsApart(QList<MatrixEntry>& entries) {
    QHash<QString, QSet<QString>> channelsByName;
    for (const MatrixEntry& entry : entries) {
        channelsByName[entry.name] << entry.fields.value("channel");
    }
    for (MatrixEntry& entry : entries) {
        const QString channel = entry.fields.value("channel").simplified();
        if (channelsByName.value(entry.name).size() > 1 && !channel.isEmpty()) {
            entry.name += " (" + channel + ")";
        }
    }
}

void requireDistinctEntries(const QList<MatrixEntry>& entries, const QString& source) {
    QHash<QString, qsizetype> numberByName;
    for (const MatrixEntry& entry : entries) {
        const qsizetype number = numberByName.size() + 1;
        if (entry.name.isEmpty()) {
            refuseMatrix(source, tr("entry %1 has no value to name it by").arg(number),
                         tr("Give it a build_name."));
        }
        if (numberByName.contains(entry.name)) {
            refuseMatrix(source,
                         tr("entries %1 and %2 are both named “%3”")
                             .arg(QString::number(numberByName[entry.name]),
                                  QString::number(number), entry.name),
                         tr("Remove one, or give each a build_name of its own."));
        }
        numberByName.insert(entry.name, number);
    }
}

} // namespace

QList<MatrixEntry> entriesOf(const WrittenMatrix& matrix, const QString& source) {
    if (matrix.include.size() > mostEntries) {
        refuseEntryCount(source);
    }
    requireUsableFields(matrix, source);
    const QStringList axes = axisFieldsOf(matrix);
    QList<Variables> product = productOfAxes(matrix.axes, source);
    for (const EntryPattern& pattern : matrix.exclude) {
        removeExcluded(product, pattern, axes, source);
    }
    QList<MatrixEntry> added;
    for (const Variables& included : matrix.include) {
        if (!joinIncluded(product, included, axes)) {
            added << namedEntry(included, namingFieldsOf(included, axes));
        }
    }
    QList<MatrixEntry> entries;
    for (const Variables& fields : product) {
        entries << namedEntry(fields, axes);
    }
    entries += added;
    if (entries.isEmpty()) {
        refuseMatrix(source, tr("the matrix is empty, so nothing would be checked"),
                     matrix.exclude.isEmpty() ? tr("Give it at least one entry.")
                                              : tr("“exclude” takes every combination away."));
    }
    if (entries.size() > mostEntries) {
        refuseEntryCount(source);
    }
    tellChannelsApart(entries);
    requireDistinctEntries(entries, source);
    return entries;
}

MatrixEntry soleEntry() {
    return {.name = "any machine"}; // Not translated, as bundles are merged by it.
}

QStringList meaningfulFields() {
    return {"build_name",
            "installation",
            "channel",
            "python_version",
            "package_type",
            "container_image",
            "os",
            "arch",
            "gpu_arch_type",
            "gpu_arch_version",
            "driver",
            "gpu_name",
            "slurm_partition",
            "slurm_gres",
            "slurm_constraint",
            "slurm_account",
            "slurm_time",
            "validation_runner"};
}

Variables matrixVariables(const MatrixEntry& entry) {
    Variables variables;
    for (const auto& [field, value] : entry.fields.asKeyValueRange()) {
        variables.insert(matrixVariableOf(field), value);
    }
    return variables;
}

} // namespace shakedown::qa
