#include "building/declared_tests.h"

#include "formats/ctest_files.h"
#include "process/files.h"
#include "process/programs.h"

#include <QHash>
#include <QTemporaryDir>

namespace shakedown {
namespace {

void applyProperty(DeclaredTest& test, const QString& key, const QStringList& values) {
    if (key == "FIXTURES_REQUIRED") {
        test.fixturesRequired += values;
    } else if (key == "FIXTURES_SETUP" || key == "FIXTURES_CLEANUP") {
        test.fixturesProvided += values;
    } else if (key == "GENERATED_RESOURCE_SPEC_FILE") {
        test.writesResourceFile = values.join(';');
    } else if (key != "_BACKTRACE_TRIPLES") {
        test.mentions += values;
    }
}

std::vector<DeclaredTest> testsFrom(const std::vector<CTestDeclaration>& declarations) {
    std::vector<DeclaredTest> tests;
    tests.reserve(declarations.size());
    for (const CTestDeclaration& declared : declarations) {
        tests.push_back({.name = declared.name,
                         .program = declared.words.first(),
                         .mentions = declared.words.mid(1),
                         .discovered = declared.included});
        for (const auto& [key, values] : declared.properties.asKeyValueRange()) {
            applyProperty(tests.back(), key, values);
        }
    }
    return tests;
}

std::vector<DeclaredTest> parseRecords(const QString& text) {
    std::vector<DeclaredTest> tests;
    QHash<QString, std::size_t> positions;
    for (const QString& record : text.split(QChar(30), Qt::SkipEmptyParts)) {
        const QStringList fields = record.split(QChar(31));
        const QStringList arguments = fields.mid(2);
        if (fields.first() == "add_test") {
            positions.insert(arguments.value(0), tests.size());
            tests.push_back({.name = arguments.value(0),
                             .program = arguments.value(1),
                             .mentions = arguments.mid(2),
                             .discovered = !fields.value(1).endsWith("/CTestTestfile.cmake")});
            continue;
        }
        const qsizetype keyword = arguments.indexOf("PROPERTIES");
        for (const QString& name : arguments.mid(0, keyword)) {
            for (qsizetype at = keyword + 1; positions.contains(name) && at + 1 < arguments.size();
                 at += 2) {
                applyProperty(tests[positions.value(name)], arguments[at],
                              arguments[at + 1].split(';'));
            }
        }
    }
    return tests;
}

} // namespace

std::optional<std::vector<DeclaredTest>>
listDeclaredTests(const Command& cmake, const QString& configuration, const std::stop_token& stop) {
    if (const auto declarations = readCTestFiles(cmake.directory, configuration)) {
        return testsFrom(*declarations);
    }
    const QTemporaryDir scratch;
    const QString script = scratch.filePath("list.cmake");
    const QString output = scratch.filePath("tests");
    writeFile(script, readFile(":/cmake/list_declared_tests.cmake"));
    const Command list = cmake.withArguments(
        {"-DOUTPUT=" + output, "-DCTEST_CONFIGURATION_TYPE=" + configuration, "-P", script});
    if (!capture(list, stop).end.succeeded()) {
        return std::nullopt;
    }
    return parseRecords(QString::fromUtf8(readFile(output)));
}

} // namespace shakedown
