#include "host_kernels.h"
#include "processor.h"
#include "x86_level.h"

#include <atomic>
#include <cstring>

namespace shakedown::probe {
namespace {

class Cpu final : public ComputeApi {
public:
    std::vector<DeviceInfo> devices() override {
        DeviceInfo processor = thisProcessor();
        if (const std::optional<Cpuid> cpuid = readCpuid()) {
            const X86Support support = supportIn(*cpuid);
            processor.architecture = support.level;
            processor.facts = {{instructionSetsFact, support.instructionSets}};
        }
        return {processor};
    }

    void open(std::size_t /*index*/) override {} // This process already runs on it.

    Buffer allocate(std::size_t bytes) override {
        m_buffers.emplace_back((bytes + sizeof(float) - 1) / sizeof(float));
        return Buffer{m_buffers.size() - 1};
    }

    void upload(Buffer to, std::span<const std::byte> bytes) override {
        std::memcpy(memory(to), bytes.data(), bytes.size());
    }

    void download(Buffer from, std::span<std::byte> bytes) override {
        std::memcpy(bytes.data(), memory(from), bytes.size());
    }

    void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) override {
        for (unsigned i = 0; i < times; ++i) {
            std::memcpy(memory(to), memory(from), bytes);
            std::atomic_signal_fence(std::memory_order_seq_cst); // Or the repeats could be dropped.
        }
    }

    void run(const Launch& launch) override {
        runOnHost(launch, memory(launch.a), memory(launch.b), memory(launch.out));
    }

private:
    float* memory(Buffer buffer) { return m_buffers.at(static_cast<std::size_t>(buffer)).data(); }

    std::vector<std::vector<float>> m_buffers;
};

} // namespace

std::unique_ptr<ComputeApi> loadCpu() {
    return std::make_unique<Cpu>();
}

} // namespace shakedown::probe
