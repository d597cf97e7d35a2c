// core/recipe, core/checklist and core/store. What is read is also written, as the product does.
#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "fuzz/parsers.h"
#include "recipe/recipe_file.h"
#include "store/round_codec.h"

#include <QRegularExpression>

namespace shakedown::fuzz {
namespace {

qsizetype readRecipeText(const QByteArray& bytes) {
    const Recipe recipe = parseRecipe(bytes, "shakedown.json");
    recipeText(expanded(overlaid(builtInTargets(), recipe), {{"build", "/b"}}));
    return recipe == Recipe() ? 0 : 1;
}

qsizetype readChecklist(const QByteArray& bytes) {
    const qa::Checklist checklist = qa::parseChecklist(bytes, "checklist.json");
    qa::hasComments(bytes);
    qa::checklistText(checklist);
    if (const auto* matrix = std::get_if<qa::WrittenMatrix>(&checklist.matrix)) {
        qa::chosenEntries(checklist, qa::entriesOf(*matrix, "f"), {});
    }
    return std::ssize(checklist.checks);
}

qsizetype readMatrix(const QByteArray& bytes) {
    return qa::entriesOf(qa::parseMatrix(bytes, "f"), "f").size();
}

/// In a sample, the kind is the first line.
QByteArray sampleOf(const StoredEvent& stored) {
    return (stored.kind + '\n' + stored.body).toUtf8();
}

StoredEvent storedIn(const QByteArray& bytes) {
    const QString text = QString::fromUtf8(bytes);
    return {text.section('\n', 0, 0), text.section('\n', 1)};
}

/// One of each kind, with every field at its default.
template <typename... Kinds>
QByteArrayList blanksOf(StoredEvent (*encoder)(const std::variant<Kinds...>&)) {
    return {sampleOf(encoder(Kinds()))...};
}

QByteArrayList eventSamples() {
    static const QRegularExpression row(R"(INSERT INTO "events" VALUES\(\d+,'(.+?)','(.+)'\);)");
    const QString store = filesIn("fixtures", {"store_schema_2.sql"}).value(0);
    QMap<QString, QByteArray> real;
    for (const QRegularExpressionMatch& match : row.globalMatch(store)) {
        real[match.captured(1)] = sampleOf({match.captured(1), match.captured(2)});
    }
    const Coverage coverage{.files = {{.path = "a.cpp", .covered = {1, 2}, .uncovered = {3}}}};
    return real.values() + blanksOf(encode) << sampleOf(encode(coverage));
}

QByteArrayList roundSamples() {
    QByteArrayList all;
    for (const QByteArray& text : samplesIn("checklists")) {
        all << qa::encodeDefinition({.checklist = qa::parseChecklist(text, "f")}).toUtf8();
    }
    return all;
}

qsizetype readEvent(const QByteArray& bytes) {
    return encode(decode(storedIn(bytes))).body.size();
}

qsizetype readRound(const QByteArray& bytes) {
    const qa::Round round = qa::decodeDefinition(QString::fromUtf8(bytes));
    qa::encodeDefinition(round);
    return std::ssize(round.checklist.checks);
}

qsizetype readRoundRecord(const QByteArray& bytes) {
    return qa::encodeRecord(qa::decodeRecord(storedIn(bytes))).body.size();
}

} // namespace

std::vector<Parser> documentParsers() {
    return {
        {"recipe", readRecipeText, samplesIn("recipes")},
        {"checklist", readChecklist, samplesIn("checklists")},
        {"matrix", readMatrix, samplesIn("matrices")},
        {"event", readEvent, eventSamples()},
        {"round", readRound, roundSamples()},
        {"round-record", readRoundRecord, blanksOf(qa::encodeRecord)},
    };
}

} // namespace shakedown::fuzz
