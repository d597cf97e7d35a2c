// The little of CUPTI's callback API that the CUDA hook uses, so that building needs no toolkit.
// The tests compare it with NVIDIA's headers. 64-bit Windows has one calling convention.
#pragma once

#include <cstdint>

namespace shakedown::cupti {

using Result = std::uint32_t;
constexpr Result success = 0;
constexpr Result multipleSubscribers = 39;

enum class Domain : std::uint32_t { DriverApi = 1, Resource = 3, State = 6 };

using CallbackId = std::uint32_t;
constexpr CallbackId contextCreated = 1; ///< In Domain::Resource.
constexpr CallbackId fatalError = 1;     ///< In Domain::State.

enum class Site : std::uint32_t { Enter = 0, Exit = 1 };

/// How the data of a callback in Domain::DriverApi begins.
struct DriverCall {
    Site site;
    const char* name;
    const void* parameters;
    const Result* result; ///< The driver's own status, at Site::Exit. 0 is success there too.
};

using Subscriber = void*;
using Callback = void(void* userData, Domain domain, CallbackId id, const void* data);

using Subscribe = Result(Subscriber* subscriber, Callback* callback, void* userData);
using Unsubscribe = Result(Subscriber subscriber);
using EnableCallback = Result(std::uint32_t enable, Subscriber subscriber, Domain domain,
                              CallbackId id);
using GetCallbackName = Result(Domain domain, CallbackId id, const char** name);

} // namespace shakedown::cupti
