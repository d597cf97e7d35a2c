#include "ci/last_test_log.h"

#include "ci/logs/log_text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace shakedown {

std::vector<SeenTest> casesInLastTestLog(const QString& folder, const QSet<QString>& entries,
                                         const std::stop_token& stop) {
    static const QRegularExpression heading(R"(\A\d+/\d+ Test: (.+))");
    const QString path = folder + "/Testing/Temporary/LastTest.log";
    if (entries.isEmpty() || !QFileInfo(path).isFile()) {
        return {};
    }
    std::vector<SeenTest> all;
    std::vector<SeenTest> own;
    QString entry;
    std::optional<OutputReader> reader;
    cilog::readPlainLines(path, stop, {}, [&](const cilog::PlainLine& line) {
        const QString text = line.text.toString();
        if (!reader) {
            entry = heading.match(text).captured(1);
            if (entries.contains(entry)) {
                reader.emplace(OutputSinks{[&own](SeenTest test) {
                    own.push_back(std::move(test));
                }});
            }
        } else if (text.endsWith("<end of output>")) {
            reader->finish();
            reader.reset();
            if (std::ranges::none_of(own, &SeenTest::failed)) {
                for (SeenTest& test : own) {
                    test.result.id.entry = entry;
                    test.result.output = {};
                    all.push_back(test);
                }
            }
            own.clear();
        } else {
            reader->read({text});
        }
    });
    return all;
}

} // namespace shakedown
