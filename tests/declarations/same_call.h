// Compares one of the probe's declarations with the vendor's, as far as a call can tell them apart.
#pragma once

#include "probe/library.h"

#include <string_view>
#include <type_traits>

namespace declarations {

/// For CTest, from a program that was built without the vendor's header.
constexpr int skipped = 77;

template <typename Ours, typename Theirs>
constexpr bool passesAs() {
    using Our = std::remove_cv_t<Ours>;
    using Their = std::remove_cv_t<Theirs>;
    if constexpr (std::is_pointer_v<Our> && std::is_pointer_v<Their>) {
        return passesAs<std::remove_pointer_t<Our>, std::remove_pointer_t<Their>>();
    } else if constexpr (std::is_void_v<Our>) { // What a handle points to.
        return std::is_void_v<Their> || std::is_class_v<Their>;
    } else if constexpr (std::is_enum_v<Their>) {
        return std::is_same_v<Our, int> && sizeof(Their) == sizeof(int);
    } else if constexpr (std::is_class_v<Our> && std::is_class_v<Their>) {
        return sizeof(Our) == sizeof(Their) && alignof(Our) >= alignof(Their);
    } else {
        return std::is_same_v<Our, Their>;
    }
}

template <typename Result, typename... Parameters, typename TheirResult,
          typename... TheirParameters>
constexpr bool sameCall(shakedown::probe::Symbol<Result(Parameters...)> ours,
                        std::type_identity<TheirResult(TheirParameters...)> /*theirs*/,
                        std::string_view name) {
    return name == ours.name && passesAs<Result, TheirResult>() &&
           (passesAs<Parameters, TheirParameters>() && ...);
}

// The comparison itself must be able to fail.
constexpr shakedown::probe::Symbol<int(int*, void**)> sample{"f"};
static_assert(sameCall(sample, std::type_identity<int(int*, struct Handle**)>(), "f"));
static_assert(!sameCall(sample, std::type_identity<int(int*, void**)>(), "f_v2"));
static_assert(!sameCall(sample, std::type_identity<int(std::size_t*, void**)>(), "f"));
static_assert(!sameCall(sample, std::type_identity<int(int*, struct Handle*)>(), "f"));
static_assert(!sameCall(sample, std::type_identity<void(int*, void**)>(), "f"));

} // namespace declarations

#define TEXT_OF(name) #name

/// The name is compared after the vendor's macros have acted, as they choose a function's version.
#define SAME_CALL(ours, theirs)                                                                    \
    static_assert(                                                                                 \
        declarations::sameCall(ours, std::type_identity<decltype(theirs)>(), TEXT_OF(theirs)))
