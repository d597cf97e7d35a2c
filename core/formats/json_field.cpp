#include "formats/json_field.h"

#include "model/error.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QSet>
#include <QTextStream>

#include <numeric>

namespace shakedown {
namespace {

constexpr int deepestWrittenNesting = 32;

[[noreturn]] void throwBadFile(const QString& summary, const QStringList& evidence,
                               const QString& remedy) {
    throw Error::input({.code = "bad-recipe",
                        .summary = summary,
                        .evidence = evidence,
                        .remedy = remedy.isEmpty() ? tr("Correct it, then run again.") : remedy});
}

[[noreturn]] void throwSyntaxError(const Json::parse_error& error, const QByteArray& text,
                                   const QString& fileName) {
    const QByteArray before = text.left(static_cast<qsizetype>(error.byte) - 1);
    const qsizetype line = before.count('\n');
    const QString source = QString::fromUtf8(text.split('\n').value(line)).trimmed();
    const QString reason = QString::fromUtf8(error.what()).section(" - ", 1);
    QString remedy;
    if (before.trimmed().endsWith(',') && reason.contains(QRegularExpression("unexpected '[]}]"))) {
        remedy = tr("Remove the comma before the closing bracket.");
    } else if (source.contains(QRegularExpression("[“”‘’]"))) {
        remedy = tr("Replace the curly quotes with straight ones.");
    } else if (source.contains(QChar::Nbsp)) {
        remedy = tr("Replace the no-break spaces with ordinary ones.");
    } else if (reason.contains("backslash")) {
        remedy = tr("Write each backslash twice, or use forward slashes.");
    }
    throwBadFile(tr("%1 is not valid JSON at line %2.").arg(fileName, QString::number(line + 1)),
                 {clipped(source, 200), clipped(reason, 200)}, remedy);
}

qsizetype editDistance(const QString& from, const QString& to) {
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype i = 1; i <= to.size(); ++i) {
            const qsizetype replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

QString choicesText(const QString& word, const QStringList& known) {
    const QString meant = likelyMeant(word.trimmed().toLower(), known);
    return meant.isEmpty() ? tr("Use one of: %1.").arg(known.join(", "))
                           : tr("Did you mean “%1”?").arg(meant);
}

} // namespace

Json parseWrittenJson(const QByteArray& bytes, const QString& fileName) {
    const QString decoded = QTextStream(bytes).readAll();
    const QByteArray text = decoded.toUtf8();
    const bool garbled = decoded.contains(QChar::ReplacementCharacter) && !bytes.isValidUtf8();
    if (garbled || text.contains('\0')) {
        throwBadFile(tr("%1 is not UTF-8 text.").arg(fileName), {}, tr("Save it as UTF-8."));
    }
    if (text.trimmed().isEmpty()) {
        throwBadFile(tr("%1 is empty.").arg(fileName), {}, tr("Remove it, or write {} in it."));
    }
    std::vector<QSet<QString>> keysByObject;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepestWrittenNesting) {
            throwBadFile(tr("%1 is nested over 32 levels deep.").arg(fileName), {}, {});
        }
        if (event == Json::parse_event_t::object_start) {
            keysByObject.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keysByObject.pop_back();
        } else if (event == Json::parse_event_t::key) {
            const auto key = value.get<QString>();
            if (keysByObject.back().contains(key)) {
                throwBadFile(tr("%1 gives the key “%2” twice.").arg(fileName, key), {},
                             tr("Keep one of them."));
            }
            keysByObject.back() << key;
        }
        return true;
    };
    try {
        return Json::parse(text.cbegin(), text.cend(), watch, true, true);
    } catch (const Json::parse_error& error) {
        throwSyntaxError(error, text, fileName);
    } catch (const Json::out_of_range& error) {
        throwBadFile(tr("%1 holds a number that is too large.").arg(fileName),
                     {clipped(error.what(), 200)}, {});
    }
}

QString likelyMeant(const QString& word, const QStringList& known) {
    const auto distance = [&word](const QString& other) {
        return editDistance(word, other);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    return nearest != known.end() && distance(*nearest) <= 2 ? *nearest : QString();
}

JsonField::JsonField(const Json& value, QString fileName, QString path)
    : m_value(&value), m_fileName(std::move(fileName)), m_path(std::move(path)) {}

JsonField JsonField::operator[](const QString& key) const {
    return {member(*m_value, qUtf8Printable(key)), m_fileName,
            m_path.isEmpty() ? key : m_path + "." + key};
}

void JsonField::allowOnly(const QStringList& allowed) const {
    for (const QString& key : keys()) {
        if (!allowed.contains(key)) {
            (*this)[key].fail(tr("is not a known key"), choicesText(key, allowed));
        }
    }
}

QStringList JsonField::keys() const {
    if (isPresent() && !m_value->is_object()) {
        fail(tr("must be an object, in braces"));
    }
    QStringList names;
    for (const auto& item : m_value->items()) {
        names << QString::fromStdString(item.key());
    }
    return names;
}

std::vector<JsonField> JsonField::items() const {
    if (isPresent() && !m_value->is_array()) {
        fail(tr("must be a list, in square brackets"));
    }
    std::vector<JsonField> fields;
    for (const Json& item : *m_value) {
        fields.emplace_back(item, m_fileName, m_path + QString("[%1]").arg(fields.size()));
    }
    return fields;
}

QString JsonField::text() const {
    if (isPresent() && !m_value->is_string()) {
        fail(tr("must be text, in double quotes"));
    }
    return isPresent() ? m_value->get<QString>() : QString();
}

QString JsonField::oneOf(const QStringList& choices) const {
    QString choice = text().trimmed().toLower();
    if (isPresent() && !choices.contains(choice)) {
        fail(tr("cannot be “%1”").arg(text()), choicesText(choice, choices));
    }
    return choice;
}

QStringList JsonField::texts() const {
    QStringList list;
    for (const JsonField& item : items()) {
        list << (item.m_value->is_number_integer() ? jsonText(*item.m_value) : item.text());
    }
    return list;
}

double JsonField::number(double whenAbsent) const {
    if (isPresent() && !m_value->is_number()) {
        fail(tr("must be a number, without quotes"));
    }
    return isPresent() ? m_value->get<double>() : whenAbsent;
}

bool JsonField::flag() const {
    if (isPresent() && !m_value->is_boolean()) {
        fail(tr("must be true or false, without quotes"));
    }
    return isPresent() && m_value->get<bool>();
}

Variables JsonField::variables(const QString& yes, const QString& no) const {
    Variables values;
    for (const QString& name : keys()) {
        const JsonField field = (*this)[name];
        if (!isVariableName(name)) {
            field.fail(tr("is not a name that a variable can have"));
        }
        if (field.m_value->is_boolean()) {
            values.insert(name, field.m_value->get<bool>() ? yes : no);
        } else if (field.m_value->is_number_integer()) {
            values.insert(name, jsonText(*field.m_value));
        } else {
            values.insert(name, field.text()); // Not a decimal: 3.10 would turn into 3.1.
        }
    }
    return values;
}

void JsonField::fail(const QString& complaint, const QString& remedy) const {
    const QString subject = m_path.isEmpty() ? tr("the content") : "“" + clipped(m_path, 200) + "”";
    throwBadFile(tr("In %1, %2 %3.").arg(m_fileName, subject, complaint), {}, remedy);
}

} // namespace shakedown
