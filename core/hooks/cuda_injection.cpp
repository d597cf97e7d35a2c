// What the CUDA driver loads for CUDA_INJECTION64_PATH. It records contexts and work through CUPTI.
// Devices go unnamed: a callback may not call the driver.
#include "cuda_calls.h"
#include "cupti_api.h"
#include "system.h"
#include "trace.h"

#include <atomic>

namespace shakedown::hooks {

namespace {

using cupti::Domain;

struct Cupti {
    cupti::Subscribe* subscribe = nullptr;
    cupti::Unsubscribe* unsubscribe = nullptr;
    cupti::EnableCallback* enable = nullptr;
    cupti::GetCallbackName* nameOf = nullptr;
};

template <typename Function>
bool load(Function*& function, void* library, const char* name) {
    function = reinterpret_cast<Function*>(symbolOf(library, name));
    return function != nullptr;
}

void onCallback(void* /*userData*/, Domain domain, cupti::CallbackId id, const void* data) {
    if (domain == Domain::DriverApi) {
        const auto& call = *static_cast<const cupti::DriverCall*>(data);
        if (call.site == cupti::Site::Exit && call.result != nullptr &&
            *call.result == cupti::success) {
            recordWork("");
        }
    } else if (domain == Domain::Resource && id == cupti::contextCreated) {
        recordOpened("");
    } else if (domain == Domain::State && id == cupti::fatalError) {
        recordBlind("CUPTI stopped after an error of its own");
    }
}

/// Only the calls that are work, so that all others keep their speed.
bool enableCallbacks(const Cupti& api, cupti::Subscriber subscriber) {
    bool any = false;
    for (cupti::CallbackId id = 1; id < cudaCallLimit; ++id) {
        const char* name = nullptr;
        if (api.nameOf(Domain::DriverApi, id, &name) == cupti::success && name != nullptr &&
            isCudaWork(name)) {
            if (api.enable(1, subscriber, Domain::DriverApi, id) != cupti::success) {
                return false;
            }
            any = true;
        }
    }
    api.enable(1, subscriber, Domain::State,
               cupti::fatalError); // Older CUPTIs have no such domain.
    return any &&
           api.enable(1, subscriber, Domain::Resource, cupti::contextCreated) == cupti::success;
}

void watch() {
    void* library = loadCupti();
    Cupti api;
    if (library == nullptr || !load(api.subscribe, library, "cuptiSubscribe") ||
        !load(api.unsubscribe, library, "cuptiUnsubscribe") ||
        !load(api.enable, library, "cuptiEnableCallback") ||
        !load(api.nameOf, library, "cuptiGetCallbackName")) {
        recordBlind("CUPTI could not be loaded");
        return;
    }
    cupti::Subscriber subscriber = nullptr;
    const cupti::Result result = api.subscribe(&subscriber, onCallback, nullptr);
    if (result == cupti::multipleSubscribers) {
        recordBlind("A profiler or debugger already uses CUPTI");
    } else if (result != cupti::success) {
        recordBlind("CUPTI could not start", result);
    } else if (!enableCallbacks(api, subscriber)) {
        api.unsubscribe(subscriber);
        recordBlind("CUPTI refused to report the driver's calls");
    }
}

} // namespace

/// Always reports success, so that the program runs as it would without the hook.
extern "C" int InitializeInjection() { // NOLINT(readability-identifier-naming): the driver's name.
    static constinit std::atomic<bool> started{false};
    if (tracing() && !started.exchange(true)) {
        watch();
    }
    return 1;
}

} // namespace shakedown::hooks
