// A value in a JSON file that a person wrote. Every complaint names the file and the line or key.
#pragma once

#include "formats/json.h"
#include "model/command.h"

#include <vector>

namespace shakedown {

/// Parses JSON as people save it: UTF-8 or, with a byte-order mark, UTF-16, and with comments.
/// Throws an Error for bad syntax or a key that is given twice.
Json parseWrittenJson(const QByteArray& bytes, const QString& fileName);

/// The one of `known` that `word` is likely a misspelling of, or empty.
QString likelyMeant(const QString& word, const QStringList& known);

/// An absent field reads as empty, so optional keys need no test.
class JsonField {
public:
    JsonField(const Json& value, QString fileName, QString path = {});

    [[nodiscard]] bool isPresent() const { return !m_value->is_null(); }
    [[nodiscard]] bool isText() const { return m_value->is_string(); }
    [[nodiscard]] bool isList() const { return m_value->is_array(); }
    [[nodiscard]] bool isFlag() const { return m_value->is_boolean(); }
    [[nodiscard]] const Json& value() const { return *m_value; }
    [[nodiscard]] JsonField operator[](const QString& key) const;

    /// Refuses anything but an object with only these keys.
    void allowOnly(const QStringList& allowed) const;

    [[nodiscard]] QStringList keys() const;
    [[nodiscard]] std::vector<JsonField> items() const;
    [[nodiscard]] QString text() const;
    [[nodiscard]] QString oneOf(const QStringList& choices) const;
    [[nodiscard]] QStringList texts() const;
    [[nodiscard]] double number(double whenAbsent) const;
    [[nodiscard]] bool flag() const;

    /// The first enumerator if the field is absent.
    template <NamedEnum Enum>
    [[nodiscard]] Enum choice() const {
        return fromName<Enum>(oneOf(allNames<Enum>()).toStdString()).value_or(Enum{});
    }

    /// Values may be text, whole numbers or booleans; `yes` and `no` spell the last.
    [[nodiscard]] Variables variables(const QString& yes, const QString& no) const;

    /// `complaint` completes a sentence that starts with the field's path.
    [[noreturn]] void fail(const QString& complaint, const QString& remedy = {}) const;

private:
    const Json* m_value;
    QString m_fileName;
    QString m_path;
};

} // namespace shakedown
