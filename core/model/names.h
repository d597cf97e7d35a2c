// The stable spelling of an enum in JSON and in the store. An enum opts in with a `namesOf`
// overload that lists one name per enumerator, in order.
#pragma once

#include <QStringList>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace shakedown {

template <typename Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <NamedEnum Enum>
constexpr const char* nameOf(Enum value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> fromName(std::string_view name) {
    const auto names = namesOf(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name == names.at(i)) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

template <NamedEnum Enum>
QStringList allNames() {
    const auto names = namesOf(Enum{});
    return {names.begin(), names.end()};
}

} // namespace shakedown
