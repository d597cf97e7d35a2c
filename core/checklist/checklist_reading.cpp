#include "checklist/checklist_file.h"

#include "checklist/check_reading.h"
#include "checklist/matrix.h"
#include "checklist/matrix_reading.h"
#include "checklist/written_document.h"
#include "model/text.h"

#include <QFileInfo>

namespace shakedown::qa {
namespace {

void requireFirstFormat(const JsonField& field) {
    const double format = field.isPresent() ? scalarOf(field).toDouble() : 1;
    if (format > 1) {
        field.fail(tr("is %1, and this Shakedown reads format 1").arg(scalarOf(field)),
                   tr("Update Shakedown."));
    }
    if (format != 1) {
        field.fail(tr("must be 1"));
    }
}

MatrixSource matrixSourceOf(const JsonField& field, const QStringList& keys,
                            const QString& fileName) {
    if (!field.isPresent()) {
        return {};
    }
    if (field.isText()) {
        if (field.text().trimmed().isEmpty()) {
            field.fail(tr("names no file"));
        }
        return MatrixFile{scalarOf(field).trimmed().replace('\\', '/')};
    }
    if (keys == QStringList{"generator"}) {
        return MatrixGenerator{programOf(field["generator"])};
    }
    WrittenMatrix matrix = writtenMatrixOf(field, keys);
    entriesOf(matrix, fileName);
    return matrix;
}

void readChecksInto(Checklist& checklist, const JsonField& list, const QString& fileName) {
    const std::vector<JsonField> items = list.items();
    if (items.empty()) {
        list.fail(tr("has no check, so nothing would be checked"), tr("Add at least one."));
    }
    if (std::ssize(items) > mostChecks) {
        list.fail(tr("has over %1 checks").arg(mostChecks), tr("Split the checklist."));
    }
    for (const JsonField& item : items) {
        const QString name = clipped(textOf(item.value(), "name").simplified(), 80);
        const JsonField named(item.value(),
                              name.isEmpty() ? fileName : tr("%1, check “%2”").arg(fileName, name),
                              QString("checks[%1]").arg(checklist.checks.size()));
        checklist.checks << checkFrom(named, checklist);
    }
}

Checklist checklistFrom(const WrittenDocument& document, const QString& fileName) {
    const JsonField top(document.root, fileName);
    requireFirstFormat(top["format"]); // First, as a later format has keys that this one lacks.
    if (top.isList() || top["include"].isPresent()) {
        top.fail(tr("is a matrix, not a checklist"), tr("Name it as a checklist's “matrix”."));
    }
    top.allowOnly(
        {"$schema", "format", "name", "package", "version", "matrix", "environment", "checks"});
    Checklist checklist;
    checklist.name = scalarOf(top["name"]).simplified();
    if (checklist.name.isEmpty()) {
        checklist.name = QFileInfo(fileName).baseName();
    }
    checklist.package = top["package"].text().trimmed();
    checklist.version = scalarOf(top["version"]).trimmed();
    if (top["version"].isFlag()) {
        top["version"].fail(tr("must be a version, such as 2.4.0"));
    }
    checklist.matrix = matrixSourceOf(top["matrix"], document.matrixKeys, fileName);
    checklist.environment = top["environment"].choice<EnvironmentKind>();
    readChecksInto(checklist, top["checks"], fileName);
    return checklist;
}

} // namespace

Checklist parseChecklist(const QByteArray& bytes, const QString& fileName) {
    try {
        return checklistFrom(parseDocument(bytes, fileName, "/matrix"), fileName);
    } catch (const Error& error) {
        throw withCode(error, "bad-checklist");
    }
}

bool isChecklistName(const QString& path) {
    return ("." + QFileInfo(path).fileName()).endsWith(".checklist.json", Qt::CaseInsensitive);
}

} // namespace shakedown::qa
