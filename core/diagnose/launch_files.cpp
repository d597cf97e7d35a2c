#include "diagnose/launch_files.h"

#include "formats/json.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringConverter>
#include <QStringEncoder>
#include <QTextStream>

namespace shakedown {
namespace {

Json configurationOf(Ide ide, const LaunchEntry& entry) {
    const Command& command = entry.command;
    const QString program = QDir::toNativeSeparators(command.program);
    const QString folder = QDir::toNativeSeparators(command.directory);
    if (ide == Ide::VisualStudio) {
        Json configuration{{"type", "default"},
                           {"project", program},
                           {"args", command.arguments},
                           {"currentDir", folder},
                           {"env", command.environment}};
        for (const QString& name : command.unset) {
            configuration["env"].emplace(name.toStdString(), nullptr);
        }
        return configuration;
    }
    Json configuration{{"type", entry.microsoft ? "cppvsdbg" : "cppdbg"},
                       {"request", "launch"},
                       {"program", program},
                       {"args", command.arguments},
                       {"cwd", folder},
                       {"environment", Json::array()}};
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        configuration["environment"].push_back({{"name", name}, {"value", value}});
    }
    if (!entry.microsoft) {
        configuration["MIMode"] = "gdb";
    }
    if (!entry.checkout.isEmpty()) {
        configuration["sourceFileMap"] = Variables{
            {QDir::toNativeSeparators(entry.workspace), QDir::toNativeSeparators(entry.checkout)}};
    }
    return configuration;
}

/// Both IDEs allow comments and a comma before a closing bracket. Blanks take their place, so
/// that positions stay.
QString strictJson(const QString& text) {
    static const QString string = R"("(?:[^"\\]++|\\.)*+")";
    static const QRegularExpression comment(string + R"(|//[^\r\n]*|/\*(?s:.*?)\*/)");
    static const QRegularExpression comma(string + R"(|,(?=\s*[\]}]))");
    const auto blanked = [](const QRegularExpressionMatch& match) {
        return match.captured().startsWith('"') ? match.captured()
                                                : QString(match.capturedLength(), ' ');
    };
    return substituted(substituted(text, comment, blanked), comma, blanked);
}

/// Just after the bracket that opens the top object's list of configurations. -1 if it has none.
qsizetype startOfList(const QString& strict) {
    static const QRegularExpression token(
        R"(("configurations"\s*:\s*\[)|"(?:[^"\\]++|\\.)*+"|[{}])");
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(strict)) {
        depth += (match.captured() == "{" ? 1 : 0) - (match.captured() == "}" ? 1 : 0);
        if (depth == 1 && match.hasCaptured(1)) {
            return match.capturedEnd();
        }
    }
    return -1;
}

QString withEntry(QString text, const Json& document, const Json& configuration) {
    const QString strict = strictJson(text);
    // As ASCII, it suits whatever encoding the file has.
    QString entry = QString::fromStdString(configuration.dump(4, ' ', true))
                        .prepend('\n')
                        .replace("\n", "\n        ");
    qsizetype at = startOfList(strict);
    if (at < 0) {
        at = strict.indexOf('{') + 1;
        entry = "\n    \"configurations\": [" + entry + "\n    ]" + (document.empty() ? "\n" : ",");
    } else {
        entry += document["configurations"].empty() ? "\n    " : ",";
    }
    return text.insert(at, text.contains("\r\n") ? entry.replace("\n", "\r\n") : entry);
}

} // namespace

QString launchFileOf(Ide ide) {
    return ide == Ide::VsCode ? ".vscode/launch.json" : ".vs/launch.vs.json";
}

QString addToLaunchFile(const QString& path, Ide ide, const LaunchEntry& entry) {
    constexpr qint64 longestFile = 4 << 20;
    const auto refuse = [&path](const QString& why) {
        throw Error::input(
            {.code = "bad-launch-file",
             .summary = why.arg(QDir::toNativeSeparators(path)),
             .remedy = tr("It was left as it is. Correct it, or choose another folder.")});
    };
    if (QFileInfo(path).size() > longestFile) {
        refuse(tr("%1 is over the limit of 4 MiB."));
    }
    const QByteArray bytes = readFileOrEmpty(path);
    QTextStream stream(bytes);
    stream.setEncoding(QStringConverter::Latin1); // In which any byte is written back as it was.
    QString text = stream.readAll();
    const auto encoded = [&stream](const QString& whole) -> QByteArray {
        return QStringEncoder(stream.encoding(), QStringEncoder::Flag::WriteBom)(whole);
    };
    if (!text.isEmpty() && encoded(text) != bytes) {
        refuse(tr("%1 holds bytes that could not be written back as they are."));
    }
    if (strictJson(text).trimmed().isEmpty()) {
        text += QString("%1{\n    \"version\": \"%2\",\n    \"configurations\": []\n}\n")
                    .arg(text.isEmpty() ? "" : "\n", ide == Ide::VsCode ? "0.2.0" : "0.2.1");
    }
    const Json document = parseJson(strictJson(text).toUtf8());
    const Json& existing = member(document, "configurations");
    if (!document.is_object() || (document.contains("configurations") && !existing.is_array())) {
        refuse(tr("%1 is not valid JSON with a list of configurations."));
    }

    Json configuration = configurationOf(ide, entry);
    for (int number = 1;; ++number) {
        const QString name = number == 1 ? entry.name : entry.name + QString(" (%1)").arg(number);
        configuration["name"] = name;
        const auto same = std::find_if(existing.begin(), existing.end(), [&name](const Json& one) {
            return textOf(one, "name") == name;
        });
        if (same == existing.end()) {
            writeFile(path, encoded(withEntry(text, document, configuration)));
        }
        if (same == existing.end() || *same == configuration) {
            return name;
        }
    }
}

} // namespace shakedown
