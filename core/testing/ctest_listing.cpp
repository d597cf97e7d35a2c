#include "testing/ctest_listing.h"

#include "formats/json.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// ENVIRONMENT_MODIFICATION: `NAME=operation:value`, applied in order on top of ENVIRONMENT.
void modifyEnvironment(Command& command, const QStringList& modifications) {
    const Variables declared = command.environment;
    for (const QString& modification : modifications) {
        const QString name =
            spellingIn(overlaid(declared, command.environment), modification.section('=', 0, 0));
        const QString operation = modification.section('=', 1).section(':', 0, 0);
        const QString value = modification.section('=', 1).section(':', 1);
        const QString inherited = command.unset.contains(name, systemCase)
                                      ? QString()
                                      : qEnvironmentVariable(qUtf8Printable(name));
        const QString now = command.environment.value(name, inherited);
        QString separator = operation.startsWith("path_") ? QString(QDir::listSeparator()) : ";";
        if (operation.startsWith("string_") || now.isEmpty()) {
            separator.clear();
        }
        command.unset.removeIf(
            [&name](const QString& one) { return one.compare(name, systemCase) == 0; });
        command.environment.remove(name);
        if (operation == "unset") {
            command.unset << name;
        } else if (operation.endsWith("_append")) {
            command.environment.insert(name, now + separator + value);
        } else if (operation.endsWith("_prepend")) {
            command.environment.insert(name, value + separator + now);
        } else if (operation == "set") {
            command.environment.insert(name, value);
        } else if (declared.contains(name)) { // reset
            command.environment.insert(name, declared.value(name));
        }
    }
}

Entry entryFrom(const Json& test, const Variables& environment) {
    Json properties = Json::object();
    for (const Json& property : member(test, "properties")) {
        properties[property.at("name").get<std::string>()] = property.at("value");
    }
    const auto list = [&properties](const char* name) {
        return properties.value(name, QStringList());
    };
    const auto words = test.value("command", QStringList());
    Entry entry{.name = textOf(test, "name"),
                .command = {.program = words.value(0),
                            .arguments = words.mid(1),
                            .directory = textOf(properties, "WORKING_DIRECTORY"),
                            .environment = environment},
                .disabled = properties.value("DISABLED", false),
                .willFail = properties.value("WILL_FAIL", false),
                .passPatterns = list("PASS_REGULAR_EXPRESSION"),
                .failPatterns = list("FAIL_REGULAR_EXPRESSION"),
                .skipPatterns = list("SKIP_REGULAR_EXPRESSION"),
                .skipCode = properties.value("SKIP_RETURN_CODE", -1),
                .timeout = properties.value("TIMEOUT", 0.0),
                .requiredFiles = list("REQUIRED_FILES"),
                .after = list("DEPENDS"),
                .fixturesRequired = list("FIXTURES_REQUIRED"),
                .fixturesSetUp = list("FIXTURES_SETUP"),
                .fixturesCleanedUp = list("FIXTURES_CLEANUP"),
                .locks = list("RESOURCE_LOCK"),
                .serial = properties.value("RUN_SERIAL", false),
                .processors = properties.value("PROCESSORS", 1)};
    if (const Json& afterMatch = member(properties, "TIMEOUT_AFTER_MATCH");
        afterMatch.is_object()) {
        entry.timeoutPatterns = afterMatch.value("regex", QStringList());
        entry.timeoutAfterMatch = afterMatch.value("timeout", 0.0);
    }
    for (const QString& pair : list("ENVIRONMENT")) {
        if (pair.contains('=')) {
            Variables& variables = entry.command.environment;
            variables.insert(spellingIn(variables, pair.section('=', 0, 0)), pair.section('=', 1));
        }
    }
    modifyEnvironment(entry.command, list("ENVIRONMENT_MODIFICATION"));
    return entry;
}

} // namespace

std::vector<Entry> listCTestEntries(const Command& cmake, const QString& configuration,
                                    const Variables& environment, const std::stop_token& stop) {
    Command ctest = cmake.withArguments({"--show-only=json-v1"});
    ctest.program = QFileInfo(QFileInfo(cmake.program).canonicalFilePath()).dir().filePath("ctest");
    if (!configuration.isEmpty()) {
        ctest.arguments << "-C" << configuration;
    }
    const Captured listing = capture(ctest, stop);
    // The project's test files and hooks may print around the document.
    const qsizetype start = listing.output.startsWith('{') ? 0 : listing.output.indexOf("\n{");
    const QByteArray text = listing.output.left(listing.output.lastIndexOf("\n}") + 2).mid(start);
    const Json document = parseJson(QString::fromUtf8(text).toUtf8());
    // Listing also runs CTEST_CUSTOM_POST_TEST, which may fail for want of the tests' results.
    const bool listed = listing.end.succeeded() || listing.errors.contains("post-test command");
    if (!listed || !document.is_object()) {
        throw Error::blocked({.code = "test-listing-failed",
                              .summary = tr("CTest could not list the project's tests."),
                              .evidence = listing.evidence(),
                              .remedy = tr("Fix the error in the project's test declarations.")});
    }
    std::vector<Entry> entries;
    for (const Json& test : member(document, "tests")) {
        Entry& entry = entries.emplace_back(entryFrom(test, environment));
        if (entry.command.program.isEmpty() && !(entry.after + entry.fixturesRequired).isEmpty()) {
            entry.findCommandAgain = [=, position = entries.size() - 1, name = entry.name] {
                const auto now = listCTestEntries(cmake, configuration, environment, stop);
                const bool same = position < now.size() && now[position].name == name;
                return same ? now[position].command : Command();
            };
        }
    }
    return entries;
}

bool hasPostTestCommands(const QString& buildFolder) {
    return fileContainsAny(buildFolder + "/CTestCustom.cmake", {"CTEST_CUSTOM_POST_TEST"}) ||
           fileContainsAny(buildFolder + "/CTestCustom.ctest", {"CTEST_CUSTOM_POST_TEST"});
}

double projectTimeout(const QString& buildFolder) {
    static const QRegularExpression setting(R"(\nTimeOut: *([\d.]+))");
    const QString path = buildFolder + "/DartConfiguration.tcl";
    return QFile::exists(path) ? setting.match(readFile(path)).captured(1).toDouble() : 0;
}

} // namespace shakedown
