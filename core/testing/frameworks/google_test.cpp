// GoogleTest, read from its console.
#include "formats/gtest_console.h"
#include "process/files.h"
#include "testing/frameworks/adapter.h"

namespace shakedown {
namespace {

class GoogleTest : public Adapter {
public:
    GoogleTest()
        : Adapter({.marks = googleTestMarks(), .mostNameBytes = 1 << 30, .flushesEachCase = true}) {
    }

    [[nodiscard]] bool canRead(const Command& command) const override {
        return !command.environment.contains("GTEST_BRIEF") &&
               std::ranges::none_of(command.arguments, [](const QString& word) {
                   return word.startsWith("--gtest_brief") || word == u"--gtest_list_tests";
               });
    }

    [[nodiscard]] std::unique_ptr<CaseReader>
    reader(const Entry& /*entry*/, const Command& /*command*/, CaseSink sink) const override {
        return std::make_unique<GTestConsole>(std::move(sink));
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& /*scratch*/) const override {
        return command.withArguments({"--gtest_list_tests"});
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& command,
                                                    const Captured& answer) const override {
        if (!answer.end.succeeded()) {
            return std::nullopt;
        }
        static const QRegularExpression disabled("(?:^|[./])DISABLED_");
        QStringList cases = parseGTestList(plainText(answer.output));
        if (!command.arguments.contains("--gtest_also_run_disabled_tests")) {
            cases.removeIf([](const QString& name) { return name.contains(disabled); });
        }
        return cases;
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& scratch) const override {
        // In a filter ':' and '-' are operators, and there is no way to quote them.
        QString filter = cases.join('\n').replace(':', '?').replace('-', '?').replace('\n', ':');
        const QString flag = filter.prepend("--gtest_filter=");
        if (flag.size() < 4000) {
            return command.withArguments({flag});
        }
        writeFile(scratch, flag.toUtf8() + '\n');
        return command.withArguments({"--gtest_flagfile=" + scratch});
    }

    [[nodiscard]] std::optional<OneCase> oneCase(const QStringList& arguments) const override {
        constexpr QStringView flag = u"--gtest_filter=";
        OneCase one;
        for (const QString& word : arguments) {
            if (word.startsWith(flag)) {
                one.name = word.mid(flag.size());
            } else {
                one.otherArguments << word;
            }
        }
        const bool pattern = std::ranges::any_of(
            one.name, [](QChar character) { return QStringView(u"*?:-").contains(character); });
        return one.name.isEmpty() || pattern ? std::nullopt : std::optional(one);
    }

    [[nodiscard]] bool saysNothingPassed(const QString& output) const override {
        return summarySaysNothingPassed(output);
    }

    [[nodiscard]] Command shuffled(Command command, int seed) const override {
        return command.withArguments(
            {"--gtest_shuffle", QString("--gtest_random_seed=%1").arg(seed)});
    }
};

} // namespace

const Adapter& googleTestAdapter() {
    static const GoogleTest adapter;
    return adapter;
}

} // namespace shakedown
