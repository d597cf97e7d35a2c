#include "checklist/written_document.h"

#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QTextStream>

namespace shakedown::qa {
namespace {

/// The checking parser's time grows with the square of the objects in a list.
constexpr qsizetype mostJsonObjects = 5 * mostEntries;
constexpr qsizetype mostJsonValues = 125 * mostEntries;
constexpr std::size_t mostJsonLevels = 40;

QByteArray decodedText(const QByteArray& bytes) {
    return QTextStream(bytes).readAll().toUtf8();
}

/// Stops at a fault without a word, as parseWrittenJson() will name it.
class SpellingReader : public Json::json_sax_t {
public:
    explicit SpellingReader(const char* matrixPointer) : m_matrix(matrixPointer) {}

    std::vector<std::pair<Json::json_pointer, QString>> decimals;
    QStringList matrixKeys;

    [[nodiscard]] bool isTooLarge() const {
        return m_objects > mostJsonObjects || m_values > mostJsonValues;
    }

    bool null() override { return arrive(); }
    bool boolean(bool /*value*/) override { return arrive(); }
    bool number_integer(number_integer_t /*value*/) override { return arrive(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return arrive(); }
    bool string(string_t& /*value*/) override { return arrive(); }
    bool binary(binary_t& /*value*/) override { return arrive(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }
    bool start_array(std::size_t /*size*/) override { return enter(0); }

    bool start_object(std::size_t /*size*/) override {
        ++m_objects;
        return enter(std::nullopt);
    }

    bool number_float(number_float_t /*value*/, const string_t& spelling) override {
        // The lexer puts the locale's decimal mark in place of the point.
        static const QRegularExpression mark("[^0-9eE+-]");
        const bool goOn = arrive();
        decimals.emplace_back(m_place, QString::fromStdString(spelling).replace(mark, "."));
        return goOn;
    }

    bool key(string_t& name) override {
        m_place.pop_back();
        if (m_place == m_matrix) {
            matrixKeys << QString::fromStdString(name);
        }
        m_place.push_back(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    bool arrive() {
        if (!m_nextIndex.empty() && m_nextIndex.back()) {
            m_place.pop_back();
            m_place.push_back(std::to_string((*m_nextIndex.back())++));
        }
        ++m_values;
        return !isTooLarge();
    }

    bool enter(std::optional<int> firstIndex) {
        const bool goOn = arrive();
        m_nextIndex.push_back(firstIndex);
        m_place.push_back(std::string());
        return goOn && m_nextIndex.size() < mostJsonLevels;
    }

    bool leave() {
        m_nextIndex.pop_back();
        m_place.pop_back();
        return true;
    }

    Json::json_pointer m_matrix;
    Json::json_pointer m_place;
    std::vector<std::optional<int>> m_nextIndex; ///< For each open list. Empty for an object.
    qsizetype m_objects = 0;
    qsizetype m_values = 0;
};

QList<Variables> alternativesOf(const JsonField& pattern) {
    if (pattern.keys().isEmpty()) {
        pattern.fail(tr("names no field"), tr(R"(Write it as {"os": "linux"}.)"));
    }
    QList<Variables> patterns(1);
    for (const QString& name : pattern.keys()) {
        const JsonField field = pattern[name];
        const std::vector<JsonField> globs = field.isList() ? field.items() : std::vector{field};
        if (globs.empty()) {
            field.fail(tr("is an empty list"), tr("Give it a value, or remove it."));
        }
        if (patterns.size() * std::ssize(globs) > mostEntries) {
            pattern.fail(tr("has over %1 alternatives").arg(mostEntries));
        }
        QList<Variables> longer;
        for (Variables start : patterns) {
            for (const JsonField& glob : globs) {
                start.insert(name, scalarOf(glob));
                longer << start;
            }
        }
        patterns = longer;
    }
    return patterns;
}

} // namespace

WrittenDocument parseDocument(const QByteArray& bytes, const QString& fileName,
                              const char* matrixPointer) {
    if (bytes.size() > mostFileBytes) {
        throw Error::input(
            {.summary = tr("%1 is larger than %2.").arg(fileName, bytesText(mostFileBytes)),
             .remedy = tr("Check that it is the right file.")});
    }
    const QByteArray text = decodedText(bytes);
    if (text.trimmed().isEmpty()) {
        throw Error::input({.summary = tr("%1 is empty.").arg(fileName)});
    }
    SpellingReader reader(matrixPointer);
    Json::sax_parse(text.cbegin(), text.cend(), &reader, Json::input_format_t::json, true, true);
    if (reader.isTooLarge()) {
        throw Error::input({.summary = tr("%1 holds too many values.").arg(fileName),
                            .remedy = tr("A matrix may have %1 entries.").arg(mostEntries)});
    }
    WrittenDocument document{parseWrittenJson(bytes, fileName), reader.matrixKeys};
    for (const auto& [place, spelling] : reader.decimals) {
        document.root.at(place) = spelling;
    }
    return document;
}

bool hasComments(const QByteArray& bytes) {
    return parseJson(decodedText(bytes)).is_discarded();
}

Error withCode(const Error& error, const char* code) {
    Diagnosis diagnosis = error.diagnosis();
    diagnosis.code = code;
    return {error.kind(), diagnosis};
}

QString scalarOf(const JsonField& field) {
    if (field.isFlag() || field.value().is_number()) {
        return jsonText(field.value());
    }
    if (field.text().contains(QChar::Null)) {
        field.fail(tr("holds a null character"));
    }
    return field.text();
}

QStringList programOf(const JsonField& field) {
    QStringList words;
    for (const JsonField& word : field.isList() ? field.items() : std::vector<JsonField>()) {
        if (!word.isPresent()) {
            word.fail(tr("must be text, in double quotes"));
        }
        words << scalarOf(word);
    }
    if (words.value(0).trimmed().isEmpty()) {
        field.fail(tr("must be a program and its arguments"),
                   field.isText() ? tr(R"(Write it as ["program", "argument"].)") : QString());
    }
    // It would get \" for each, and could then pass by comparing the wrong text.
    static const QRegularExpression cmd(R"((^|[/\\])cmd(\.exe)?$)",
                                        QRegularExpression::CaseInsensitiveOption);
    if (words.first().contains(cmd) && words.join(' ').contains('"')) {
        field.fail(tr("has a quote, which cmd.exe cannot take in an argument"),
                   tr("Put the line in a batch file, and name that as the program."));
    }
    return words;
}

QList<Variables> patternsOf(const JsonField& field) {
    if (!field.isPresent()) {
        return {};
    }
    QList<Variables> patterns;
    for (const JsonField& pattern : field.isList() ? field.items() : std::vector{field}) {
        patterns += alternativesOf(pattern);
        if (patterns.size() > mostEntries) {
            field.fail(tr("has over %1 alternatives").arg(mostEntries));
        }
    }
    return patterns;
}

} // namespace shakedown::qa
