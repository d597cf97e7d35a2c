#include "checklist/matrix_reading.h"

#include "checklist/matrix.h"
#include "checklist/written_document.h"
#include "model/text.h"

namespace shakedown::qa {
namespace {

QList<Variables> listedEntriesOf(const JsonField& list) {
    QList<Variables> entries;
    for (const JsonField& item : list.items()) {
        if (!item.value().is_object()) {
            item.fail(tr("is not an entry"), tr(R"(Write one as {"python_version": "3.12"}.)"));
        }
        Variables fields;
        for (const QString& name : item.keys()) {
            const JsonField field = item[name];
            // A generator's other readers may want lists and objects. Shakedown's own fields are
            // never such, and would be misread.
            const bool nested = field.value().is_structured() && !meaningfulFields().contains(name);
            fields.insert(name, nested ? QString(jsonText(field.value())) : scalarOf(field));
        }
        entries << fields;
    }
    return entries;
}

Axis axisOf(const QString& name, const JsonField& field) {
    if (!field.isList()) {
        field.fail(tr("is an axis, and must be a list of values"),
                   tr("Put its values in square brackets, or whole entries under “include”."));
    }
    Axis axis{.field = name};
    for (const JsonField& item : field.items()) {
        if (item.value().is_structured()) {
            item.fail(tr("must be a single value"), tr("Put whole entries under “include”."));
        }
        axis.values << scalarOf(item);
    }
    return axis;
}

} // namespace

WrittenMatrix writtenMatrixOf(const JsonField& field, const QStringList& keys) {
    if (field.isList()) {
        return {.include = listedEntriesOf(field)};
    }
    if (!field.value().is_object()) {
        field.fail(tr("must be a list of entries, or an object with axes or “include”"));
    }
    WrittenMatrix matrix;
    for (const QString& key : keys) {
        if (key == "generator") {
            field[key].fail(tr("can only be the whole matrix of a checklist"));
        }
        if (key != "include" && key != "exclude") {
            matrix.axes << axisOf(key, field[key]);
        }
    }
    matrix.include = listedEntriesOf(field["include"]);
    matrix.exclude = patternsOf(field["exclude"]);
    return matrix;
}

WrittenMatrix parseMatrix(const QByteArray& bytes, const QString& source) {
    try {
        const WrittenDocument document = parseDocument(bytes, source, "");
        return writtenMatrixOf(JsonField(document.root, source), document.matrixKeys);
    } catch (const Error& error) {
        throw withCode(error, "bad-matrix");
    }
}

} // namespace shakedown::qa
