#include "testing/google_test.h"

#include "formats/gtest_console.h"
#include "process/files.h"
#include "process/programs.h"

#include <QHash>
#include <QRegularExpression>

namespace shakedown {

void recogniseGoogleTest(std::vector<Entry>& entries) {
    QHash<QString, bool> known;
    for (Entry& entry : entries) {
        const QString& program = entry.command.program;
        if (!known.contains(program)) {
            known.insert(program, fileContainsAny(program, googleTestMarks()));
        }
        entry.googleTest = known.value(program);
    }
}

std::optional<QStringList> listCases(const Entry& entry, const std::stop_token& stop) {
    // gtest_discover_tests declares one entry for each case: asking each would start thousands.
    static const QRegularExpression oneCase(R"(--gtest_filter=([^*?:-]+))");
    if (const qsizetype at = entry.command.arguments.lastIndexOf(oneCase); at >= 0) {
        return QStringList(entry.command.arguments[at].section('=', 1));
    }
    constexpr double patience = 120;
    const Captured listing =
        capture(entry.command.withArguments({"--gtest_list_tests"}), stop, patience);
    if (!listing.end.succeeded()) {
        return std::nullopt;
    }
    return parseGTestList(plainText(listing.output));
}

Command withOnlyCases(const Command& command, const QStringList& cases, const QString& flagFile) {
    // In a filter ':' and '-' are operators, and there is no way to quote them.
    static const QRegularExpression operators("[:-]");
    QStringList patterns = cases;
    const QString flag = "--gtest_filter=" + patterns.replaceInStrings(operators, "?").join(':');
    if (flag.size() < 4000) {
        return command.withArguments({flag});
    }
    writeFile(flagFile, flag.toUtf8() + '\n');
    return command.withArguments({"--gtest_flagfile=" + flagFile});
}

} // namespace shakedown
