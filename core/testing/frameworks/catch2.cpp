// Catch2 2 and 3, read from an XML report.
#include "formats/catch_xml.h"
#include "process/files.h"
#include "testing/frameworks/adapter.h"

#include <QXmlStreamReader>

namespace shakedown {
namespace {

bool isVersion2(const Command& command) {
    return fileContainsAny(command.program, {"--list-test-names-only"});
}

bool hasOption(const Command& command, const char* pattern) {
    return command.arguments.indexOf(
               QRegularExpression(QString("(?:%1)(?:[= :].*)?").arg(pattern))) >= 0;
}

class Catch2 : public Adapter {
public:
    // Its option parser's text if it is linked in; a symbol, as GCC and MSVC spell it, if not.
    Catch2()
        : Adapter({.marks = {"--list-test-names-only", "--list-listeners", "_ZN5Catch7AutoRegC1",
                             "??0AutoReg@Catch@@"},
                   .reportsToFile = true,
                   .changesOutput = true,
                   .benchmarkMarks = {"9Benchmark6Detail17BenchmarkFunction",
                                      "BenchmarkFunction@Detail@Benchmark@"}}) {}

    [[nodiscard]] bool canRead(const Command& command) const override {
        return !hasOption(command, "-r|--reporter|-o|--out|-l|--list-[\\w-]+");
    }

    [[nodiscard]] Command reporting(Command command, const QString& file) const override {
        if (!hasOption(command, "-d|--durations")) {
            command.arguments << "--durations" << "yes";
        }
        return command.withArguments({"--reporter", "xml", "--out", file});
    }

    [[nodiscard]] std::unique_ptr<CaseReader>
    reader(const Entry& /*entry*/, const Command& /*command*/, CaseSink sink) const override {
        return std::make_unique<CatchXml>(std::move(sink));
    }

    [[nodiscard]] std::optional<Command> listing(Command command,
                                                 const QString& /*scratch*/) const override {
        return command.withArguments(isVersion2(command)
                                         ? QStringList("--list-test-names-only")
                                         : QStringList{"--list-tests", "--reporter", "xml"});
    }

    [[nodiscard]] std::optional<QStringList> listed(const Command& command,
                                                    const Captured& answer) const override {
        QStringList cases;
        if (isVersion2(command)) {
            static const QRegularExpression quoted(R"(^"(#.*).$)");
            cases = plainText(answer.output).remove('\r').split('\n', Qt::SkipEmptyParts);
            // It exits with the number of cases.
            const bool listed = answer.end.how == ProcessEnd::How::Exited &&
                                (answer.end.code == 0 || answer.errors.isEmpty());
            return listed ? std::optional(cases.replaceInStrings(quoted, "\\1")) : std::nullopt;
        }
        QXmlStreamReader xml(answer.output.mid(answer.output.indexOf("<?xml")));
        while (!xml.atEnd() && !(xml.isEndElement() && xml.name() == u"MatchingTests")) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"Name") {
                cases << xml.readElementText().trimmed();
            }
        }
        return answer.end.succeeded() && !xml.hasError() ? std::optional(cases) : std::nullopt;
    }

    [[nodiscard]] Command only(Command command, const QStringList& cases,
                               const QString& /*scratch*/) const override {
        static const QRegularExpression special(R"(([\\,\[\]"~]|^-))");
        QStringList names = UniqueNames::asPatterns(cases);
        // The listing has applied the command's tags, and names would narrow only the last of them.
        command.arguments.removeIf(
            [](const QString& word) { return word.startsWith('[') || word.startsWith("~["); });
        return command.withArguments({names.replaceInStrings(special, "\\\\1").join(',')});
    }

    [[nodiscard]] std::optional<OneCase> oneCase(const QStringList& arguments) const override {
        static const QRegularExpression plain(R"(^(?![-*~]|exclude:)(?:\\.|[^\\,\["])+(?<!\*)$)");
        static const QRegularExpression escaped(R"(\\(.))");
        const bool optionsFollow = arguments.size() < 2 || arguments[1].startsWith('-');
        if (!optionsFollow || !plain.match(arguments.value(0)).hasMatch()) {
            return std::nullopt;
        }
        return OneCase{arguments.mid(1), arguments.value(0).replace(escaped, "\\1").trimmed()};
    }

    [[nodiscard]] bool runsBenchmarks(const Command& command) const override {
        return !command.arguments.contains("--skip-benchmarks");
    }

    [[nodiscard]] Command shuffled(Command command, int seed) const override {
        if (hasOption(command, "--order|--rng-seed")) {
            return command;
        }
        return command.withArguments({"--order", "rand", "--rng-seed", QString::number(seed)});
    }
};

} // namespace

const Adapter& catch2Adapter() {
    static const Catch2 adapter;
    return adapter;
}

} // namespace shakedown
