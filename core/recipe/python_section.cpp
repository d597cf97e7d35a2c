#include "recipe/python_section.h"

#include "recipe/fields.h"

namespace shakedown {
namespace {

std::vector<JsonField> oneOrMore(const JsonField& field) {
    return field.isText() ? std::vector{field} : field.items();
}

QStringList innerPathsOf(const JsonField& field) {
    QStringList paths;
    for (const JsonField& item : oneOrMore(field)) {
        if ((paths << innerPathOf(item)).last().isEmpty()) {
            item.fail(tr("is empty"), tr("Name a file, or remove it."));
        }
    }
    return paths;
}

QStringList specificationsOf(const JsonField& field) {
    QStringList all;
    for (const JsonField& item : oneOrMore(field)) {
        const QString text = item.text().trimmed();
        if (text.isEmpty() || text.startsWith('-')) {
            item.fail(tr("is not the name of a package or channel"),
                      tr("Options go in a requirements file."));
        }
        all << text;
    }
    return all;
}

std::optional<WheelSetup> wheelOf(const JsonField& field) {
    if (field.isFlag() || !field.isPresent()) {
        return field.flag() ? std::optional(WheelSetup()) : std::nullopt;
    }
    field.allowOnly({"files", "tests", "packages"});
    refuseMisspeltPlaceholders(field["files"], {field["files"].text()});
    return WheelSetup{field["files"].text(), innerPathsOf(field["tests"]),
                      specificationsOf(field["packages"])};
}

} // namespace

std::optional<PythonSetup> pythonOf(const JsonField& field) {
    if (!field.isPresent()) {
        return std::nullopt;
    }
    field.allowOnly({"kind", "version", "packages", "requirements", "environment", "conda",
                     "channels", "activate", "wheel"});
    PythonSetup python{.kind = field["kind"].choice<PythonKind>(),
                       .version = versionRangeOf(field["version"]),
                       .packages = specificationsOf(field["packages"]),
                       .requirementFiles = innerPathsOf(field["requirements"]),
                       .environmentFile = innerPathOf(field["environment"]),
                       .condaPackages = specificationsOf(field["conda"]),
                       .channels = specificationsOf(field["channels"]),
                       .scripts = innerPathsOf(field["activate"]),
                       .wheel = wheelOf(field["wheel"])};
    for (const char* key : {"environment", "conda", "channels"}) {
        if (python.kind == PythonKind::Venv && field[key].isPresent()) {
            field[key].fail(tr("does not go with a venv"), tr("Remove it, or choose conda."));
        }
    }
    return python;
}

Json jsonOf(const PythonSetup& python) {
    Json json = Json::object();
    putIfSet(json, "kind", python.kind);
    putIfSet(json, "version", python.version);
    putIfSet(json, "packages", python.packages);
    putIfSet(json, "requirements", python.requirementFiles);
    putIfSet(json, "environment", python.environmentFile);
    putIfSet(json, "conda", python.condaPackages);
    putIfSet(json, "channels", python.channels);
    putIfSet(json, "activate", python.scripts);
    if (python.wheel) {
        Json& wheel = json["wheel"] = Json::object();
        putIfSet(wheel, "files", python.wheel->files);
        putIfSet(wheel, "tests", python.wheel->tests);
        putIfSet(wheel, "packages", python.wheel->packages);
    }
    return json;
}

} // namespace shakedown
