#include "building/declared_tests.h"

#include "process/files.h"
#include "process/programs.h"

#include <QHash>
#include <QTemporaryDir>

namespace shakedown {
namespace {

void applyProperties(DeclaredTest& test, const QStringList& pairs) {
    for (qsizetype at = 0; at + 1 < pairs.size(); at += 2) {
        const QStringList values = pairs[at + 1].split(';');
        if (pairs[at] == "FIXTURES_REQUIRED") {
            test.fixturesRequired += values;
        } else if (pairs[at] == "FIXTURES_SETUP" || pairs[at] == "FIXTURES_CLEANUP") {
            test.fixturesProvided += values;
        } else if (pairs[at] != "_BACKTRACE_TRIPLES") {
            test.mentions += values;
        }
    }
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
            if (positions.contains(name)) {
                applyProperties(tests[positions.value(name)], arguments.mid(keyword + 1));
            }
        }
    }
    return tests;
}

} // namespace

std::optional<std::vector<DeclaredTest>>
listDeclaredTests(const Command& cmake, const QString& configuration, const std::stop_token& stop) {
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
