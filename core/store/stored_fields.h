// How values become the store's JSON. Private to this folder.
#pragma once

#include "formats/json.h"
#include "model/accuracy.h"

#include <variant>

#define STORED_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

namespace shakedown {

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
