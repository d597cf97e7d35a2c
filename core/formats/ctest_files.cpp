#include "formats/ctest_files.h"

#include "formats/cmake_script.h"
#include "formats/ctest_regex.h"

#include <QDir>
#include <QHash>

namespace shakedown {
namespace {

constexpr int deepestInclude = 100;

/// Every function returns false where CTest must take over.
class Reader {
public:
    explicit Reader(QString configuration) : m_configuration(std::move(configuration)) {}

    bool readFolder(const QString& folder, int depth) {
        const QString path = folder + "/CTestTestfile.cmake";
        return QFile::exists(path) ? readFile(path, {folder, false, depth})
                                   : !QFile::exists(folder + "/DartTestfile.txt");
    }

    std::vector<CTestDeclaration> take() { return std::move(m_tests); }

private:
    struct Place {
        QString folder;
        bool included = false;
        int depth = 0;
    };

    /// Within one if(): looking for the branch that applies, in it, or past it.
    enum class Branch { Seeking, Taken, Done };

    bool readFile(const QString& path, const Place& place) {
        QFile file(path);
        if (place.depth > deepestInclude || !file.open(QIODevice::ReadOnly)) {
            return false;
        }
        CMakeScript script(file.readAll());
        QList<Branch> branches;
        while (std::optional<CMakeCall> call = script.next()) {
            const bool active = branches.isEmpty() || branches.last() == Branch::Taken;
            if (call->name == "if") {
                branches << (active ? Branch::Seeking : Branch::Done);
            }
            const bool steers = call->name.endsWith("if") || call->name == "else";
            if (steers ? !steer(*call, branches) : active && !perform(*call, place)) {
                return false;
            }
        }
        return script.wasReadWhole() && branches.isEmpty();
    }

    bool steer(const CMakeCall& call, QList<Branch>& branches) const {
        const QStringList& words = call.arguments;
        if (branches.isEmpty() || !call.literal) {
            return false;
        }
        if (call.name == "endif") {
            branches.removeLast();
            return true;
        }
        bool holds = call.name == "else";
        if (words.size() == 2 && words[0] == "EXISTS" && QDir::isAbsolutePath(words[1])) {
            holds = QFileInfo::exists(words[1]);
        } else if (words.size() == 3 && words[0] == "CTEST_CONFIGURATION_TYPE" &&
                   words[1] == "MATCHES") {
            const QRegularExpression pattern = ctestRegex(words[2]);
            if (!pattern.isValid()) {
                return false;
            }
            holds = pattern.match(m_configuration).hasMatch();
        } else if (!holds) {
            return false;
        }
        Branch& branch = branches.last();
        branch = branch != Branch::Seeking ? Branch::Done : (holds ? Branch::Taken : branch);
        return true;
    }

    bool perform(CMakeCall& call, const Place& place) {
        const QStringList& words = call.arguments;
        if (!call.literal || words.isEmpty()) {
            return false;
        }
        if (call.name == "add_test") {
            return addTest(std::move(call.arguments), place);
        }
        if (call.name == "set_tests_properties") {
            return setProperties(words);
        }
        if (call.name == "subdirs" && words.size() == 1) {
            return readFolder(QDir::cleanPath(QDir(place.folder).filePath(words[0])),
                              place.depth + 1);
        }
        if (call.name == "include" && words.size() == 1 && QDir::isAbsolutePath(words[0])) {
            return readFile(words[0], {place.folder, true, place.depth + 1});
        }
        // No variable is read here, so only CTest's own can matter.
        return call.name == "set" && !words[0].startsWith("ENV{") &&
               (!words[0].startsWith("CTEST_") || words[0] == "CTEST_RESOURCE_SPEC_FILE");
    }

    bool addTest(QStringList words, const Place& place) {
        const QString name = words.takeFirst();
        // Thousands of discovered cases differ in one word, and can share the memory of the rest.
        for (qsizetype i = 0; !m_tests.empty() && i < words.size(); ++i) {
            if (const QString earlier = m_tests.back().words.value(i); earlier == words[i]) {
                words[i] = earlier;
            }
        }
        const bool isNew = !m_positions.contains(name);
        m_positions.insert(name, m_tests.size());
        m_tests.push_back({name, words, place.folder, place.included});
        return isNew && !words.isEmpty();
    }

    bool setProperties(const QStringList& words) {
        if (words.value(1) != "PROPERTIES" || !m_positions.contains(words[0])) {
            return false;
        }
        QStringList pairs;
        for (qsizetype at = 2; at + 1 < words.size(); at += 2) {
            if (words[at] != u"_BACKTRACE_TRIPLES" && words[at] != u"DEF_SOURCE_LINE") {
                pairs << words[at] << words[at + 1];
            }
        }
        TestProperties& properties = m_tests[m_positions.value(words[0])].properties;
        const bool first = properties.isEmpty();
        if (first && pairs == m_lastPairs) {
            properties = m_lastProperties;
            return true;
        }
        for (qsizetype at = 0; at < pairs.size(); at += 2) {
            if (properties.contains(pairs[at]) && pairs[at] != "LABELS") {
                return false;
            }
            properties[pairs[at]] += cmakeList(pairs[at + 1]);
        }
        if (first) {
            m_lastPairs = pairs;
            m_lastProperties = properties;
        }
        return true;
    }

    QString m_configuration;
    std::vector<CTestDeclaration> m_tests;
    QHash<QString, std::size_t> m_positions;
    QStringList m_lastPairs;
    TestProperties m_lastProperties;
};

} // namespace

std::optional<std::vector<CTestDeclaration>> readCTestFiles(const QString& buildFolder,
                                                            const QString& configuration) {
    Reader reader(configuration);
    if (!reader.readFolder(buildFolder, 0)) {
        return std::nullopt;
    }
    return reader.take();
}

} // namespace shakedown
