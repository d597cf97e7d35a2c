// What the probe needs of a GPU API. Each API is one file and one line in main.cpp.
// Failures are std::runtime_error, with text for the user.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace shakedown::probe {

struct DeviceInfo {
    std::string name;
    std::string driver; ///< "NVIDIA 580.178.04", "Mesa 22.3.6". CUDA keeps "CUDA 12.4".
    std::string uuid;
    bool software = false;
    std::string architecture; ///< "sm_90", "gfx1100", "x86-64-v3". Empty if the API does not say.
    std::uint64_t memory = 0; ///< Bytes.
    std::string runtime;      ///< The newest that the driver supports: "CUDA 13.0", "Vulkan 1.3".
    std::string pci;          ///< "0000:3b:00.0", lower case.
    std::string luid;         ///< Windows: the LUID's 8 bytes in memory order, as 16 hex digits.
    std::uint32_t vendorId = 0;
    std::uint32_t deviceId = 0;
    std::vector<std::pair<std::string, std::string>>
        facts; ///< {"DirectML", "1.8.0, feature level 5.0"}.
};

enum class Buffer : std::size_t {};

/// Every kernel has the same parameters, and runs in one-dimensional groups of groupSize threads.
enum class Kernel {
    Saxpy,  ///< out[i] = scale * a[i] + b[i], for i < count. One thread each.
    Sum,    ///< out[g] = the sum of a[i] over group g's threads with i < count, in shared memory.
    Matmul, ///< out = a * b, row-major, count by count. Thread i gives element i < count * count.
};
constexpr unsigned groupSize = 64;

struct Launch {
    Kernel kernel = Kernel::Saxpy;
    unsigned groups = 1; ///< At most 65,535.
    Buffer a{};
    Buffer b{};
    Buffer out{};
    std::uint32_t count = 0;
    float scale = 0;
};

class ComputeApi {
public:
    ComputeApi() = default;
    ComputeApi(const ComputeApi&) = delete;
    ComputeApi& operator=(const ComputeApi&) = delete;
    virtual ~ComputeApi() = default;

    virtual std::vector<DeviceInfo> devices() = 0;

    /// Creates a context and a queue. They last as long as the probe, which exits straight after.
    virtual void open(std::size_t index) = 0;

    /// Device memory, never freed. After a failure, a smaller request must still be possible.
    virtual Buffer allocate(std::size_t bytes) = 0;

    /// Both start at offset 0, and block.
    virtual void upload(Buffer to, std::span<const std::byte> bytes) = 0;
    virtual void download(Buffer from, std::span<std::byte> bytes) = 0;

    /// Copies on the device, `times` times in order, and waits once at the end.
    virtual void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) = 0;

    /// Blocks until done. Compiles a kernel on first use only.
    virtual void run(const Launch& launch) = 0;
};

std::unique_ptr<ComputeApi> loadCpu();
std::unique_ptr<ComputeApi> loadCuda();
std::unique_ptr<ComputeApi> loadHip();
std::unique_ptr<ComputeApi> loadOpenCl();
std::unique_ptr<ComputeApi> loadVulkan();
std::unique_ptr<ComputeApi> loadD3d12();

} // namespace shakedown::probe
