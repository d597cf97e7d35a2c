// How values become the store's JSON. Private to this folder.
#pragma once

#include "formats/json.h"
#include "model/accuracy.h"

#include <algorithm>
#include <utility>
#include <variant>

#define READ_STORED_FIELD(name) shakedown::readField(nlohmann_json_j, #name, nlohmann_json_t.name);

/// As NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT, which casts a number without looking at it.
#define STORED_FIELDS(Type, ...)                                                                   \
    inline void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {                      \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))                   \
    }                                                                                              \
    inline void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {                    \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(READ_STORED_FIELD, __VA_ARGS__))                  \
    }

namespace shakedown {

/// False if `stored` has a number that the integers in `Value` cannot hold.
template <typename Value>
bool fits(const Json& stored) {
    if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
        if (stored.is_number_unsigned()) {
            return std::in_range<Value>(stored.get<quint64>());
        }
        return stored.is_number_integer() ? std::in_range<Value>(stored.get<qint64>())
                                          : !stored.is_number();
    } else if constexpr (requires { requires std::is_integral_v<typename Value::value_type>; }) {
        // A list or an optional. To iterate over a lone number visits that number.
        return std::all_of(stored.begin(), stored.end(), fits<typename Value::value_type>);
    } else {
        return true;
    }
}

/// An absent field keeps its default. Throws a std::exception if it is not of its type.
template <typename Value>
void readField(const Json& object, const char* name, Value& field) {
    if (!object.is_object()) {
        throw std::out_of_range(std::string("no object holds ") + name);
    }
    if (const auto stored = object.find(name); stored != object.end()) {
        if (!fits<Value>(*stored)) {
            throw std::out_of_range(std::string("a number does not fit ") + name);
        }
        field = stored->template get<Value>();
    }
}

STORED_FIELDS(Tolerance, absolute, relative)

template <typename Variant>
Json bodyOf(const Variant& variant) {
    return std::visit(
        []<typename Value>(const Value& value) {
            if constexpr (std::is_empty_v<Value>) {
                return Json::object();
            } else {
                return Json(value);
            }
        },
        variant);
}

/// `kinds` names each alternative of Variant, in order. Throws a std::exception if `kind` is none
/// of them, or `body` is not of that kind.
template <typename Variant, std::size_t Index = 0>
Variant variantFrom(const std::array<const char*, std::variant_size_v<Variant>>& kinds,
                    const QString& kind, const Json& body) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        throw std::out_of_range("unknown kind " + kind.toStdString());
    } else {
        using Value = std::variant_alternative_t<Index, Variant>;
        if (kind != QLatin1String(kinds[Index])) {
            return variantFrom<Variant, Index + 1>(kinds, kind, body);
        }
        if constexpr (std::is_empty_v<Value>) {
            return Value();
        } else {
            return body.get<Value>();
        }
    }
}

} // namespace shakedown
