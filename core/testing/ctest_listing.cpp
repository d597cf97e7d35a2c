#include "testing/ctest_listing.h"

#include "formats/cmake_script.h"
#include "formats/ctest_files.h"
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

/// "2,gpus:1;gpus:4,chips:1" is two groups that need a slot each, and one that needs two things.
QList<ResourceGroup> resourceGroupsFrom(const QStringList& descriptions) {
    QList<ResourceGroup> groups;
    for (const QString& description : descriptions) {
        int copies = 1;
        ResourceGroup group;
        for (const QString& part : description.split(',', Qt::SkipEmptyParts)) {
            if (part.contains(':')) {
                group.append({part.section(':', 0, 0), part.section(':', 1).toInt()});
            } else {
                copies = part.toInt();
            }
        }
        groups += QList<ResourceGroup>(std::max(copies, 0), group);
    }
    return groups;
}

EntryRules rulesFrom(const TestProperties& properties) {
    static const QRegularExpression leadingNumber(R"(^\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?)");
    const auto flag = [&properties](const char* name) {
        return isOn(properties.value(name).value(0));
    };
    const auto number = [&properties](const char* name) {
        return leadingNumber.match(properties.value(name).value(0)).captured().toDouble();
    };
    const bool unlimited = properties.contains("TIMEOUT") && number("TIMEOUT") == 0;
    const double skipCode =
        properties.contains("SKIP_RETURN_CODE") ? number("SKIP_RETURN_CODE") : -1;
    return {.disabled = flag("DISABLED"),
            .willFail = flag("WILL_FAIL"),
            .passPatterns = properties.value("PASS_REGULAR_EXPRESSION"),
            .failPatterns = properties.value("FAIL_REGULAR_EXPRESSION"),
            .skipPatterns = properties.value("SKIP_REGULAR_EXPRESSION"),
            .skipCode = skipCode < 0 || skipCode > 255 ? -1 : static_cast<int>(skipCode),
            .timeout = unlimited ? EntryRules::noTimeout : std::max(number("TIMEOUT"), 0.0),
            .timeoutPatterns = properties.value("TIMEOUT_AFTER_MATCH").mid(1),
            .timeoutAfterMatch = number("TIMEOUT_AFTER_MATCH"),
            .requiredFiles = properties.value("REQUIRED_FILES"),
            .after = properties.value("DEPENDS"),
            .fixturesRequired = properties.value("FIXTURES_REQUIRED"),
            .fixturesSetUp = properties.value("FIXTURES_SETUP"),
            .fixturesCleanedUp = properties.value("FIXTURES_CLEANUP"),
            .locks = properties.value("RESOURCE_LOCK"),
            .serial = flag("RUN_SERIAL"),
            .processors = static_cast<int>(std::clamp(number("PROCESSORS"), 1.0, 1e6)),
            .cost = number("COST"),
            .resources = resourceGroupsFrom(properties.value("RESOURCE_GROUPS")),
            .writesResourceFile = properties.value("GENERATED_RESOURCE_SPEC_FILE").join(';')};
}

/// All of an entry but its name and its words. `start` has the build folder and the environment.
Entry entryFrom(const CTestDeclaration& declared, const Command& start) {
    static const QRegularExpression modification(
        "^[^=]*=(?:reset|set|unset|(?:string|path_list|cmake_list)_(?:app|prep)end):");
    const TestProperties& properties = declared.properties;
    const QString folder = properties.value("WORKING_DIRECTORY").join(';');
    Entry entry{
        .command = start, .rules = rulesFrom(properties), .labels = properties.value("LABELS")};
    entry.command.directory =
        QDir(start.directory).filePath(folder.isEmpty() ? declared.folder : folder);
    for (const QString& pair : properties.value("ENVIRONMENT")) {
        Variables& variables = entry.command.environment;
        const QString name = spellingIn(variables, pair.section('=', 0, 0));
        variables.remove(name);
        if (pair.contains('=')) {
            variables.insert(name, pair.section('=', 1));
        } else {
            entry.command.unset << name;
        }
    }
    const QStringList modifications = properties.value("ENVIRONMENT_MODIFICATION");
    if (modifications.filter(modification).size() != modifications.size()) {
        entry.decided = {
            Status::Failed, Reason::NotStarted,
            tr("Its ENVIRONMENT_MODIFICATION is not of the form NAME=operation:value")};
    }
    modifyEnvironment(entry.command, modifications);
    return entry;
}

/// A property as CTest's listing gives it, back in the form in which it was declared.
QStringList valuesOf(const Json& value) {
    if (value.is_string()) {
        return {value.get<QString>()};
    }
    if (value.is_primitive()) {
        return {QString(jsonText(value))};
    }
    if (value.contains("regex")) {
        return valuesOf(member(value, "timeout")) + valuesOf(member(value, "regex"));
    }
    QStringList values;
    if (value.contains("requirements")) {
        for (const Json& need : member(value, "requirements")) {
            values << textOf(need, ".type") + ":" + QString::number(need.value("slots", 1));
        }
        return {values.join(',')};
    }
    for (const Json& item : value) {
        values += valuesOf(item);
    }
    return values;
}

std::vector<CTestDeclaration> askCTest(const Command& cmake, const QString& configuration,
                                       const std::stop_token& stop) {
    Command ctest = cmake.withArguments({"--show-only=json-v1"});
    ctest.program = ctestBeside(cmake.program);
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
    std::vector<CTestDeclaration> tests;
    for (const Json& test : member(document, "tests")) {
        tests.push_back({textOf(test, "name"), test.value("command", QStringList())});
        for (const Json& property : member(test, "properties")) {
            tests.back().properties.insert(textOf(property, "name"),
                                           valuesOf(member(property, "value")));
        }
    }
    return tests;
}

/// CTest has ways of its own to find a program, and reads further files for what to leave out.
bool needsNoSearch(const std::vector<CTestDeclaration>& tests, const QString& buildFolder) {
    QString checked;
    return !QFile::exists(buildFolder + "/CTestCustom.cmake") &&
           !QFile::exists(buildFolder + "/CTestCustom.ctest") &&
           std::ranges::all_of(tests, [&checked](const CTestDeclaration& test) {
               const QString& program = test.words.first();
               return std::exchange(checked, program) == program ||
                      (QDir::isAbsolutePath(program) && QFileInfo(program).isFile());
           });
}

} // namespace

std::vector<Entry> listCTestEntries(const Command& cmake, const QString& configuration,
                                    const Command& start, const std::stop_token& stop) {
    std::optional<std::vector<CTestDeclaration>> tests =
        readCTestFiles(cmake.directory, configuration);
    if (!tests || !needsNoSearch(*tests, cmake.directory)) {
        tests = askCTest(cmake, configuration, stop);
    }
    std::vector<Entry> entries;
    entries.reserve(tests->size());
    const CTestDeclaration* previous = nullptr;
    Entry common;
    for (CTestDeclaration& test : *tests) {
        if (previous == nullptr || previous->properties != test.properties ||
            previous->folder != test.folder) {
            common = entryFrom(test, start);
        }
        previous = &test;
        Entry& entry = entries.emplace_back(common);
        entry.name = test.name;
        entry.command.program = test.words.isEmpty() ? QString() : test.words.takeFirst();
        entry.command.arguments = test.words;
        if (entry.command.program.isEmpty() &&
            !(entry.rules.after + entry.rules.fixturesRequired).isEmpty()) {
            entry.findCommandAgain = [=, position = entries.size() - 1, name = entry.name] {
                const auto now = listCTestEntries(cmake, configuration, start, stop);
                const bool same = position < now.size() && now[position].name == name;
                return same ? now[position].command : Command();
            };
        }
    }
    return entries;
}

void findWindowsPrograms(std::vector<Entry>& entries, const QString& buildFolder,
                         const QString& configuration) {
    QHash<QString, QStringList> declared;
    for (const CTestDeclaration& test :
         readCTestFiles(buildFolder, configuration).value_or(std::vector<CTestDeclaration>())) {
        declared.insert(test.name, test.words);
    }
    for (Entry& entry : entries) {
        const QStringList words = declared.value(entry.name);
        const QFileInfo program(QDir(entry.command.directory), words.value(0) + ".exe");
        if (entry.command.program.isEmpty() && program.isFile()) {
            entry.command.program = program.absoluteFilePath();
            entry.command.arguments = words.mid(1);
            entry.findCommandAgain = nullptr;
        }
    }
}

QString declaredResourceFile(const QString& buildFolder) {
    static const QRegularExpression setting(R"re(\nset\(CTEST_RESOURCE_SPEC_FILE "(.+)"\))re");
    const QString path = buildFolder + "/CTestTestfile.cmake";
    const QString file = setting.match(readFileOrEmpty(path)).captured(1);
    return file.isEmpty() ? file : QDir(buildFolder).filePath(file);
}

bool hasPostTestCommands(const QString& buildFolder) {
    return fileContainsAny(buildFolder + "/CTestCustom.cmake", {"CTEST_CUSTOM_POST_TEST"}) ||
           fileContainsAny(buildFolder + "/CTestCustom.ctest", {"CTEST_CUSTOM_POST_TEST"});
}

double projectTimeout(const QString& buildFolder) {
    static const QRegularExpression setting(R"(\nTimeOut: *([\d.]+))");
    const QString path = buildFolder + "/DartConfiguration.tcl";
    return setting.match(readFileOrEmpty(path)).captured(1).toDouble();
}

} // namespace shakedown
