// What CUDA's driver API and HIP do alike, under different names: memory, modules and launches.
#pragma once

#include "compute_api.h"
#include "kernels.h"
#include "library.h"

namespace shakedown::probe {

/// Kernel, grid size, group size, shared bytes, stream, arguments, extras.
using LaunchFunction = int(void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                           unsigned, void*, void**, void**);

/// `Driver` declares the functions: see cuda_driver.h and hip_driver.h.
template <typename Driver>
class ModuleApi : public ComputeApi {
public:
    Buffer allocate(std::size_t bytes) final {
        Pointer pointer{};
        call(Driver::allocate, &pointer, bytes);
        m_buffers.push_back(pointer);
        return Buffer{m_buffers.size() - 1};
    }

    void upload(Buffer to, std::span<const std::byte> bytes) final {
        call(Driver::upload, memory(to), bytes.data(), bytes.size());
        call(Driver::synchronize); // The call above may return once the bytes are staged.
    }

    void download(Buffer from, std::span<std::byte> bytes) final {
        call(Driver::download, bytes.data(), memory(from), bytes.size());
    }

    void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) final {
        for (unsigned i = 0; i < times; ++i) {
            call(Driver::copy, memory(to), memory(from), bytes, nullptr);
        }
        call(Driver::synchronize);
    }

    void run(const Launch& launch) final {
        if (m_kernels.empty()) {
            loadKernels();
        }
        Pointer a = memory(launch.a);
        Pointer b = memory(launch.b);
        Pointer out = memory(launch.out);
        std::uint32_t count = launch.count;
        float scale = launch.scale;
        std::array<void*, 5> arguments{&a, &b, &out, &count, &scale};
        call(Driver::launch, m_kernels.at(static_cast<std::size_t>(launch.kernel)), launch.groups,
             1U, 1U, groupSize, 1U, 1U, 0U, nullptr, arguments.data(), nullptr);
        call(Driver::synchronize);
    }

protected:
    explicit ModuleApi(Library driver) : m_driver(std::move(driver)) {}

    /// The kernels, in a form that the driver loads as a module for the opened device.
    [[nodiscard]] virtual std::string moduleImage() const = 0;

    /// Null if the driver has no text for the error.
    [[nodiscard]] virtual const char* meaningOf(int error) const = 0;

    [[nodiscard]] const Library& driver() const { return m_driver; }

    template <typename Function, typename... Arguments>
    void call(Symbol<Function> symbol, Arguments... arguments) const {
        if (const int result = m_driver.function(symbol)(arguments...)) {
            const char* meaning = meaningOf(result);
            const bool noDevice = result == Driver::noDevice || result == Driver::invalidDevice;
            throw Unusable(noDevice ? Symptom::NoDevice : Symptom::DriverError,
                           std::string(symbol.name) + " failed with error " +
                               std::to_string(result) + ": " +
                               (meaning != nullptr ? meaning : "unknown"));
        }
    }

    /// For the functions that give their answer through their first argument.
    template <typename Value, typename... Parameters, typename... Arguments>
    [[nodiscard]] Value ask(Symbol<int(Value*, Parameters...)> symbol,
                            Arguments... arguments) const {
        Value value{};
        call(symbol, &value, arguments...);
        return value;
    }

    [[nodiscard]] std::string textOf(Symbol<int(char*, int, int)> symbol, int device) const {
        std::array<char, 256> text{};
        call(symbol, text.data(), static_cast<int>(text.size() - 1), device);
        return text.data();
    }

private:
    using Pointer = typename Driver::Pointer;

    void loadKernels() {
        m_image = moduleImage();
        void* loaded = ask(Driver::loadModule, m_image.c_str());
        for (const char* name : kernelNames) {
            m_kernels.push_back(ask(Driver::findKernel, loaded, name));
        }
    }

    [[nodiscard]] Pointer memory(Buffer buffer) const {
        return m_buffers.at(static_cast<std::size_t>(buffer));
    }

    Library m_driver;
    std::string m_image; ///< HIP may read it for as long as the module lives.
    std::vector<Pointer> m_buffers;
    std::vector<void*> m_kernels;
};

} // namespace shakedown::probe
