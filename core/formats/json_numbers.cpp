// Numbers in JSON: nested lists, or an object that names several of them.
#include "formats/json.h"
#include "formats/number_formats.h"
#include "model/error.h"
#include "model/text.h"

#include <algorithm>
#include <set>

namespace shakedown {
namespace {

constexpr int deepestArray = 32;
/// At each object's end the parser searches all that lies beside it.
constexpr int mostObjects = 10'000;

/// Python writes NaN and Infinity bare, which is not JSON. In quotes they are as protobuf's.
QByteArray withWordsQuoted(const QByteArray& text) {
    QByteArray result;
    result.reserve(text.size());
    bool inString = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const char next = text[at];
        const QByteArrayView word = next == 'N' ? "NaN" : next == 'I' ? "Infinity" : "-Infinity";
        if (!inString && QByteArrayView(text).sliced(at).startsWith(word)) {
            result.append('"').append(word).append('"');
            at += word.size() - 1;
        } else if (inString && next == '\\') {
            result += text.mid(at++, 2);
        } else {
            inString = inString != (next == '"');
            result += next;
        }
    }
    return result;
}

Json documentOf(const QByteArray& text, const QString& fileName) {
    std::vector<std::set<std::string>> keysAtDepth(deepestArray + 2);
    int objects = 0;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepestArray) {
            refuseNumbers(tr("%1 is nested over 32 levels deep.").arg(fileName));
        } else if (event == Json::parse_event_t::object_start) {
            keysAtDepth[depth + 1].clear();
        } else if (event == Json::parse_event_t::key &&
                   !keysAtDepth[depth].insert(value.get<std::string>()).second) {
            refuseNumbers(tr("%1 gives the key “%2” twice.")
                              .arg(fileName, clipped(value.get<QString>(), 80)));
        } else if (event == Json::parse_event_t::object_end && ++objects > mostObjects) {
            refuseNumbers(
                tr("%1 holds over 10,000 objects. Write the numbers as lists.").arg(fileName));
        }
        return true;
    };
    try {
        return Json::parse(text.cbegin(), text.cend(), check, true, true);
    } catch (const Json::parse_error& error) {
        const qsizetype line = text.left(static_cast<qsizetype>(error.byte) - 1).count('\n') + 1;
        refuseNumbers(tr("%1 is not valid JSON at line %2: %3.")
                          .arg(fileName, QString::number(line),
                               clipped(QString::fromUtf8(error.what()).section(" - ", 1), 120)));
    } catch (const Json::out_of_range& error) {
        refuseNumbers(tr("%1 holds a number that is too large: %2.")
                          .arg(fileName, clipped(QString(error.what()).section(' ', -1), 40)));
    }
}

class ArrayReader {
public:
    ArrayReader(const QString& name, QString fileName)
        : m_array{.name = name}, m_fileName(std::move(fileName)) {}

    NumberArray read(const Json& value) && {
        for (const Json* first = &value; first->is_array(); first = &first->front()) {
            if (first->empty()) {
                fail(tr("holds no numbers"));
            }
            m_array.shape << std::ssize(*first);
        }
        add(value);
        return std::move(m_array);
    }

private:
    void add(const Json& value) {
        if (m_index.size() == m_array.shape.size()) {
            m_array.values.push_back(numberOf(value));
            return;
        }
        const qint64 length = m_array.shape[m_index.size()];
        if (!value.is_array() || std::ssize(value) != length) {
            fail(tr("is not a list of %1, as the first is").arg(length));
        }
        m_index << 0;
        for (const Json& item : value) {
            add(item);
            ++m_index.last();
        }
        m_index.removeLast();
    }

    [[nodiscard]] double numberOf(const Json& value) const {
        if (value.is_number_float()) {
            return value.get<double>();
        }
        if (value.is_number()) {
            return value.is_number_unsigned() ? exactInteger(value.get<quint64>(), m_fileName)
                                              : exactInteger(value.get<qint64>(), m_fileName);
        }
        if (value.is_boolean()) {
            return value.get<bool>() ? 1 : 0;
        }
        // Most libraries write null for NaN.
        if (value.is_null() || value == "NaN") {
            return qQNaN();
        }
        if (value != "Infinity" && value != "-Infinity") {
            fail(tr("is not a number: %1").arg(clipped(jsonText(value), 40)));
        }
        return value == "Infinity" ? qInf() : -qInf();
    }

    [[noreturn]] void fail(const QString& complaint) const {
        const QString place = m_array.name + (m_index.isEmpty() ? "" : indexText(m_index));
        refuseNumbers(place.isEmpty() ? tr("%1 %2.").arg(m_fileName, complaint)
                                      : tr("In %1, “%2” %3.").arg(m_fileName, place, complaint));
    }

    NumberArray m_array;
    QString m_fileName;
    QList<qint64> m_index;
};

void addMembers(const Json& object, const QString& prefix, const QString& fileName,
                std::vector<NumberArray>& arrays) {
    for (const auto& item : object.items()) {
        const QString name = prefix + QString::fromStdString(item.key());
        if (item.value().is_object() && !item.value().empty()) {
            addMembers(item.value(), name + "/", fileName, arrays);
            continue;
        }
        try {
            arrays.push_back(ArrayReader(name, fileName).read(item.value()));
        } catch (const Error& error) {
            arrays.push_back({.name = name, .problem = error.diagnosis().summary});
        }
    }
}

} // namespace

std::vector<NumberArray> parseJsonNumbers(const QByteArray& utf8, const QString& fileName) {
    const Json document = documentOf(withWordsQuoted(utf8), fileName);
    std::vector<NumberArray> arrays;
    if (document.is_object()) {
        addMembers(document, {}, fileName, arrays);
    } else {
        arrays.push_back(ArrayReader({}, fileName).read(document));
    }
    std::ranges::sort(arrays, {}, &NumberArray::name);
    if (arrays.empty()) {
        refuseNumbers(tr("%1 holds no numbers.").arg(fileName));
    }
    if (const auto twice = std::ranges::adjacent_find(arrays, {}, &NumberArray::name);
        twice != arrays.end()) {
        refuseNumbers(tr("%1 gives the key “%2” twice.").arg(fileName, twice->name));
    }
    return arrays;
}

} // namespace shakedown
