// nlohmann/json with Qt's value types and Shakedown's named enums.
#pragma once

#include "model/names.h"

#include <QDateTime>
#include <QList>
#include <QMap>
#include <QString>

#include <nlohmann/json.hpp>

namespace shakedown {

using Json = nlohmann::json;

/// Discarded (`is_discarded()`) if the text is not JSON.
inline Json parseJson(const QByteArray& text) {
    return Json::parse(text.cbegin(), text.cend(), nullptr, false);
}

inline QByteArray jsonText(const Json& value, int indent = -1) {
    return QByteArray::fromStdString(
        value.dump(indent, ' ', false, Json::error_handler_t::replace));
}

/// The member `key`, or null if there is none. Iterating over null visits nothing.
inline const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

/// The text of the member `key`, or empty if it is absent or not text.
inline QString textOf(const Json& object, const char* key) {
    const Json& value = member(object, key);
    return value.is_string() ? QString::fromStdString(value.get<std::string>()) : QString();
}

} // namespace shakedown

// NOLINTBEGIN(readability-identifier-naming): the library's own names
namespace nlohmann {

template <>
struct adl_serializer<QString> {
    static void to_json(json& out, const QString& text) { out = text.toStdString(); }
    static void from_json(const json& in, QString& text) {
        text = QString::fromStdString(in.get<std::string>());
    }
};

template <>
struct adl_serializer<QDateTime> {
    static void to_json(json& out, const QDateTime& time) {
        out = time.toUTC().toString(Qt::ISODateWithMs);
    }
    static void from_json(const json& in, QDateTime& time) {
        time = QDateTime::fromString(in.get<QString>(), Qt::ISODateWithMs);
    }
};

template <typename Value>
struct adl_serializer<QMap<QString, Value>> {
    static void to_json(json& out, const QMap<QString, Value>& map) {
        out = json::object();
        for (const auto& [key, value] : map.asKeyValueRange()) {
            out[key.toStdString()] = value;
        }
    }
    static void from_json(const json& in, QMap<QString, Value>& map) {
        map.clear();
        for (const auto& item : in.items()) {
            map.insert(QString::fromStdString(item.key()), item.value().template get<Value>());
        }
    }
};

template <typename Value>
struct adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) {
        out = value ? json(*value) : json();
    }
    static void from_json(const json& in, std::optional<Value>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
    }
};

template <shakedown::NamedEnum Enum>
struct adl_serializer<Enum> {
    static void to_json(json& out, Enum value) { out = shakedown::nameOf(value); }
    static void from_json(const json& in, Enum& value) {
        const auto known = shakedown::fromName<Enum>(in.get<std::string>());
        if (!known) {
            throw std::out_of_range("unknown name " + in.dump());
        }
        value = *known;
    }
};

} // namespace nlohmann
// NOLINTEND(readability-identifier-naming)
