#include "recipe/signature_section.h"

#include "model/run_request.h"
#include "recipe/fields.h"
#include "recipe/recipe.h"

#include <QFile>
#include <QRegularExpression>

namespace shakedown {
namespace {

QString expressionOf(const JsonField& field) {
    const QRegularExpression expression(field.text());
    if (!expression.isValid()) {
        field.fail(tr("is not a regular expression: %1").arg(expression.errorString()));
    }
    if (field.text().contains('\b')) {
        field.fail(tr("holds a backspace"), tr(R"(For the edge of a word, write \\b.)"));
    }
    if (!field.text().isEmpty() && expression.match(QString("")).hasMatch()) {
        field.fail(tr("matches an empty line"), tr("Give it some text that it must find."));
    }
    return field.text();
}

Fix fixOf(const JsonField& field) {
    field.allowOnly({"title", "defines", "env", "jobs", "target"});
    const double jobs = field["jobs"].number(0);
    if (jobs < 0 || jobs > mostJobs || jobs != std::floor(jobs)) {
        field["jobs"].fail(tr("must be a whole number up to %1").arg(mostJobs));
    }
    if (field.isPresent() && field["title"].text().trimmed().isEmpty()) {
        field["title"].fail(tr("is missing"), tr("Give the button its text."));
    }
    return {.title = field["title"].text(),
            .defines = field["defines"].variables("ON", "OFF"),
            .environment = field["env"].variables("1", "0"),
            .jobs = static_cast<int>(jobs),
            .target = field["target"].text()};
}

} // namespace

std::vector<Signature> signaturesOf(const JsonField& list) {
    std::vector<Signature> signatures;
    for (const JsonField& item : list.items()) {
        item.allowOnly({"code", "pattern", "after", "unless", "title", "summary", "remedy",
                        "advice", "outlives_case", "fix"});
        for (const char* key : {"code", "pattern", "summary"}) {
            if (item[key].text().trimmed().isEmpty()) {
                item[key].fail(tr("is missing"),
                               tr("A signature needs a code, a pattern and a summary."));
            }
        }
        signatures.push_back({.code = item["code"].text(),
                              .pattern = expressionOf(item["pattern"]),
                              .after = expressionOf(item["after"]),
                              .unless = expressionOf(item["unless"]),
                              .title = item["title"].text(),
                              .summary = item["summary"].text(),
                              .remedy = item["remedy"].text(),
                              .advice = item["advice"].flag(),
                              .outlivesCase = item["outlives_case"].flag(),
                              .fix = fixOf(item["fix"])});
    }
    return signatures;
}

Json jsonOf(const Signature& signature) {
    Json item{
        {"code", signature.code}, {"pattern", signature.pattern}, {"summary", signature.summary}};
    putIfSet(item, "after", signature.after);
    putIfSet(item, "unless", signature.unless);
    putIfSet(item, "title", signature.title);
    putIfSet(item, "remedy", signature.remedy);
    putIfSet(item, "advice", signature.advice);
    putIfSet(item, "outlives_case", signature.outlivesCase);
    if (const Fix& fix = signature.fix; !fix.title.isEmpty()) {
        item["fix"] = {{"title", fix.title}};
        putIfSet(item["fix"], "defines", fix.defines);
        putIfSet(item["fix"], "env", fix.environment);
        putIfSet(item["fix"], "jobs", fix.jobs);
        putIfSet(item["fix"], "target", fix.target);
    }
    return item;
}

std::vector<Signature> allSignatures(const Recipe& recipe) {
    static const std::vector<Signature> builtIn = [] {
        QFile file(":/diagnosis/signatures.json");
        const Json list =
            parseWrittenJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "", file.fileName());
        return signaturesOf(JsonField(list, file.fileName()));
    }();
    std::vector<Signature> all = recipe.signatures;
    all.insert(all.end(), builtIn.begin(), builtIn.end());
    return all;
}

} // namespace shakedown
