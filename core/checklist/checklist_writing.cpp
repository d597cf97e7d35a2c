// The text is laid out here, as a JSON library would sort the axes and give each word a line.
#include "checklist/checklist_file.h"

#include "checklist/check_reading.h"

#include <QLocale>

namespace shakedown::qa {
namespace {

QString jsonString(const QString& text) {
    return jsonText(text);
}

QString jsonNumber(double number) {
    return number == 0
               ? QString()
               : QString::number(number, number < 1 ? 'g' : 'f', QLocale::FloatingPointShortest);
}

QString jsonStringIfAny(const QString& text) {
    return text.isEmpty() ? QString() : jsonString(text);
}

/// Empty for no value, and then left out by the next two.
QString jsonMember(const QString& key, const QString& value) {
    return value.isEmpty() ? QString() : jsonString(key) + ": " + value;
}

QString jsonObject(QStringList members, const QString& whenEmpty = {}) {
    members.removeAll(QString());
    return members.isEmpty() ? whenEmpty : "{ " + members.join(", ") + " }";
}

QString jsonLines(QStringList items, const char* brackets, int depth) {
    items.removeAll(QString());
    const QString start = "\n" + QString(2 * qsizetype{depth}, ' ');
    const QString body = start + "  " + items.join("," + start + "  ") + start;
    return QChar(brackets[0]) + (items.isEmpty() ? QString() : body) + QChar(brackets[1]);
}

QString jsonWords(QStringList words) {
    for (QString& word : words) {
        word = jsonString(word);
    }
    return "[" + words.join(", ") + "]";
}

QString jsonFields(const Variables& fields, const QString& whenEmpty = {}) {
    QStringList members;
    for (const auto& [name, value] : fields.asKeyValueRange()) {
        members.insert(name == "build_name" ? 0 : members.size(),
                       jsonMember(name, jsonString(value)));
    }
    return jsonObject(members, whenEmpty);
}

QStringList jsonObjects(const QList<Variables>& list) {
    QStringList objects;
    for (const Variables& fields : list) {
        objects << jsonFields(fields, "{}");
    }
    return objects;
}

QString jsonPatterns(const QList<EntryPattern>& patterns) {
    const QString joined = jsonObjects(patterns).join(", ");
    return patterns.size() > 1 ? "[" + joined + "]" : joined;
}

struct MatrixWriter {
    QString operator()(std::monostate /*none*/) const { return {}; }
    QString operator()(const MatrixFile& file) const { return jsonString(file.path); }

    QString operator()(const MatrixGenerator& generator) const {
        return jsonObject({jsonMember("generator", jsonWords(generator.command))});
    }

    QString operator()(const WrittenMatrix& matrix) const {
        if (matrix.axes.isEmpty() && matrix.exclude.isEmpty()) {
            return jsonLines(jsonObjects(matrix.include), "[]", 1);
        }
        QStringList members;
        for (const Axis& axis : matrix.axes) {
            members << jsonMember(axis.field, jsonWords(axis.values));
        }
        if (!matrix.exclude.isEmpty()) {
            members << jsonMember("exclude", jsonLines(jsonObjects(matrix.exclude), "[]", 2));
        }
        if (!matrix.include.isEmpty()) {
            members << jsonMember("include", jsonLines(jsonObjects(matrix.include), "[]", 2));
        }
        return jsonLines(members, "{}", 1);
    }
};

/// Gives the value of a kind's key, in its shortest form.
struct StepWriter {
    static QString text(const char* key, const QString& value) {
        return jsonMember(key, jsonStringIfAny(value));
    }

    static QString textOrTrue(const QString& value) {
        return value.isEmpty() ? QString("true") : jsonString(value);
    }

    QString operator()(const step::Install& install) const { return textOrTrue(install.line); }
    QString operator()(const step::Program& program) const { return jsonWords(program.command); }
    QString operator()(const step::Smoke& /*smoke*/) const { return "true"; }
    QString operator()(const step::Manual& manual) const { return jsonString(manual.instructions); }

    QString operator()(const step::Tests& tests) const {
        return jsonObject({text("ref", tests.ref), text("filter", tests.filter),
                           jsonMember("defines", jsonFields(tests.defines))},
                          "true");
    }

    QString operator()(const step::Compare& compare) const {
        return jsonObject({text("base", compare.base), text("ref", compare.ref),
                           jsonMember("defines", jsonFields(compare.defines))},
                          "{}");
    }

    QString operator()(const step::Accuracy& accuracy) const {
        const QString tolerance =
            jsonObject({jsonMember("absolute", jsonNumber(accuracy.tolerance.absolute)),
                        jsonMember("relative", jsonNumber(accuracy.tolerance.relative))});
        const QString words = accuracy.command.isEmpty() ? QString() : jsonWords(accuracy.command);
        return jsonObject({text("ref", accuracy.ref), jsonMember("command", words),
                           text("reference", accuracy.reference),
                           jsonMember("tolerance", tolerance)},
                          "true");
    }

    QString operator()(const step::Version& version) const {
        if (version.package.isEmpty()) {
            return textOrTrue(version.expected);
        }
        return jsonObject({text("package", version.package), text("expected", version.expected)});
    }

    QString operator()(const step::Age& age) const {
        if (age.package.isEmpty()) {
            return QString::number(age.days);
        }
        return jsonObject(
            {text("package", age.package), jsonMember("days", QString::number(age.days))});
    }

    QString operator()(const step::Libraries& libraries) const {
        return jsonObject({text("package", libraries.package)}, "true");
    }
};

QString jsonCheck(const Check& check) {
    const auto flag = [](const char* key, bool value, bool usual = false) {
        return value == usual ? QString() : jsonMember(key, value ? "true" : "false");
    };
    const auto* program = std::get_if<step::Program>(&check.step);
    return jsonObject({jsonMember("name", jsonString(check.name)),
                       jsonMember(nameOf(check.kind()), std::visit(StepWriter(), check.step)),
                       flag("uses_gpu", program != nullptr && program->mustUseGpu),
                       flag("optional", check.optional),
                       flag("once", check.once, isOnceByDefault(check)),
                       jsonMember("only", jsonPatterns(check.only)),
                       jsonMember("except", jsonPatterns(check.except)),
                       jsonMember("timeout", jsonNumber(check.timeout))});
}

} // namespace

QByteArray checklistText(const Checklist& checklist) {
    QStringList checks;
    for (const Check& check : checklist.checks) {
        checks << jsonCheck(check);
    }
    const QString environment =
        checklist.environment == EnvironmentKind::Detect ? "" : nameOf(checklist.environment);
    const QStringList members{jsonMember("format", "1"),
                              jsonMember("name", jsonString(checklist.name)),
                              jsonMember("package", jsonStringIfAny(checklist.package)),
                              jsonMember("version", jsonStringIfAny(checklist.version)),
                              jsonMember("environment", jsonStringIfAny(environment)),
                              jsonMember("matrix", std::visit(MatrixWriter(), checklist.matrix)),
                              jsonMember("checks", jsonLines(checks, "[]", 1))};
    return jsonLines(members, "{}", 0).toUtf8() + '\n';
}

} // namespace shakedown::qa
