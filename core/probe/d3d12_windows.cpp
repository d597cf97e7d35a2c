// Direct3D 12. Between uses every device buffer is in the common state, which is where Windows
// itself puts a buffer after each batch, so no state is tracked.
#include "d3d12_queue.h"
#include "staging.h"

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <optional>

namespace shakedown::probe {
namespace {

#include "smoke.hlsl.inc"

/// The root signature is the three buffers, then the constants.
constexpr UINT bufferCount = 3;
constexpr UINT constantCount = 4; // Two are used, but bytecode declares whole registers of four.

/// Holds a device buffer in one state while commands that use it are recorded.
class InState {
public:
    InState(ID3D12GraphicsCommandList& commands, ID3D12Resource* buffer,
            D3D12_RESOURCE_STATES state)
        : m_commands(commands) {
        m_barrier.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION;
        m_barrier.Transition = {buffer, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                                D3D12_RESOURCE_STATE_COMMON, state};
        m_commands.ResourceBarrier(1, &m_barrier);
    }
    InState(const InState&) = delete;
    InState& operator=(const InState&) = delete;

    ~InState() {
        std::swap(m_barrier.Transition.StateBefore, m_barrier.Transition.StateAfter);
        m_commands.ResourceBarrier(1, &m_barrier);
    }

private:
    ID3D12GraphicsCommandList& m_commands;
    D3D12_RESOURCE_BARRIER m_barrier{};
};

/// Map and Unmap are what keep the processor's caches in step with the device.
void withMapped(ID3D12Resource& buffer, std::size_t read, std::size_t written,
                const std::function<void(void*)>& use) {
    void* memory = nullptr;
    const D3D12_RANGE readRange{0, read};
    checkResult(buffer.Map(0, &readRange, &memory), "Mapping memory");
    use(memory);
    const D3D12_RANGE writtenRange{0, written};
    buffer.Unmap(0, &writtenRange);
}

class D3d12 final : public ComputeApi {
public:
    std::vector<DeviceInfo> devices() override {
        std::vector<DeviceInfo> found;
        for (const Adapter& adapter : m_adapters) {
            found.push_back(describe(adapter));
        }
        return found;
    }

    void open(std::size_t index) override {
        m_device = m_adapters.at(index).device;
        m_queue.emplace(m_device);
        // A buffer in one of these two heaps must start in this state, and never leave it.
        m_upload = create(stagingBytes, D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ);
        m_readback = create(stagingBytes, D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST);
        createRootSignature();
    }

    Buffer allocate(std::size_t bytes) override {
        m_buffers.push_back(create(bytes, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COMMON));
        return Buffer{m_buffers.size() - 1};
    }

    void upload(Buffer to, std::span<const std::byte> bytes) override {
        ID3D12Resource* const target = at(to);
        forEachPiece(bytes, [&](std::size_t offset, std::span<const std::byte> piece) {
            withMapped(*m_upload.Get(), 0, piece.size(),
                       [&](void* memory) { std::memcpy(memory, piece.data(), piece.size()); });
            m_queue->submit([&](ID3D12GraphicsCommandList& commands) {
                const InState written(commands, target, D3D12_RESOURCE_STATE_COPY_DEST);
                commands.CopyBufferRegion(target, offset, m_upload.Get(), 0, piece.size());
            });
        });
    }

    void download(Buffer from, std::span<std::byte> bytes) override {
        ID3D12Resource* const source = at(from);
        forEachPiece(bytes, [&](std::size_t offset, std::span<std::byte> piece) {
            m_queue->submit([&](ID3D12GraphicsCommandList& commands) {
                const InState read(commands, source, D3D12_RESOURCE_STATE_COPY_SOURCE);
                commands.CopyBufferRegion(m_readback.Get(), 0, source, offset, piece.size());
            });
            withMapped(*m_readback.Get(), piece.size(), 0,
                       [&](void* memory) { std::memcpy(piece.data(), memory, piece.size()); });
        });
    }

    void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) override {
        m_queue->submit([&](ID3D12GraphicsCommandList& commands) {
            const InState read(commands, at(from), D3D12_RESOURCE_STATE_COPY_SOURCE);
            for (unsigned done = 0; done < times; ++done) {
                const InState written(commands, at(to), D3D12_RESOURCE_STATE_COPY_DEST);
                commands.CopyBufferRegion(at(to), 0, at(from), 0, bytes);
            }
        });
    }

    void run(const Launch& launch) override {
        ID3D12PipelineState* const pipeline = pipelineFor(launch.kernel);
        const std::array<ID3D12Resource*, bufferCount> buffers{at(launch.a), at(launch.b),
                                                               at(launch.out)};
        const std::array<UINT, constantCount> constants{launch.count,
                                                        std::bit_cast<UINT>(launch.scale)};
        m_queue->submit([&](ID3D12GraphicsCommandList& commands) {
            commands.SetComputeRootSignature(m_rootSignature.Get());
            commands.SetPipelineState(pipeline);
            std::map<ID3D12Resource*, InState> held; // Once each, though it be bound twice.
            for (UINT index = 0; index < bufferCount; ++index) {
                ID3D12Resource* const buffer = buffers.at(index);
                held.try_emplace(buffer, commands, buffer, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
                commands.SetComputeRootUnorderedAccessView(index, buffer->GetGPUVirtualAddress());
            }
            commands.SetComputeRoot32BitConstants(bufferCount, constantCount, constants.data(), 0);
            commands.Dispatch(launch.groups, 1, 1);
        });
    }

private:
    [[nodiscard]] ID3D12Resource* at(Buffer buffer) const {
        return m_buffers.at(static_cast<std::size_t>(buffer)).Get();
    }

    [[nodiscard]] ComPtr<ID3D12Resource> create(std::size_t bytes, D3D12_HEAP_TYPE type,
                                                D3D12_RESOURCE_STATES state) const {
        const D3D12_HEAP_PROPERTIES heap{.Type = type};
        const D3D12_RESOURCE_DESC shape{.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                        .Width = bytes,
                                        .Height = 1,
                                        .DepthOrArraySize = 1,
                                        .MipLevels = 1,
                                        .Format = DXGI_FORMAT_UNKNOWN,
                                        .SampleDesc = {.Count = 1},
                                        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
                                        .Flags = type == D3D12_HEAP_TYPE_DEFAULT
                                                     ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
                                                     : D3D12_RESOURCE_FLAG_NONE};
        ComPtr<ID3D12Resource> buffer;
        checkResult(m_device->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &shape, state,
                                                      nullptr, IID_PPV_ARGS(&buffer)),
                    "Allocating memory");
        return buffer;
    }

    void createRootSignature() {
        std::array<D3D12_ROOT_PARAMETER, bufferCount + 1> parameters{};
        for (UINT index = 0; index < bufferCount; ++index) {
            parameters.at(index).ParameterType = D3D12_ROOT_PARAMETER_TYPE_UAV;
            parameters.at(index).Descriptor = {.ShaderRegister = index};
        }
        parameters.back().ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS;
        parameters.back().Constants = {.Num32BitValues = constantCount};
        const D3D12_ROOT_SIGNATURE_DESC signature{.NumParameters = bufferCount + 1,
                                                  .pParameters = parameters.data()};
        const auto serialize = m_library.function<decltype(D3D12SerializeRootSignature)>(
            "D3D12SerializeRootSignature");
        ComPtr<ID3DBlob> bytes;
        checkResult(serialize(&signature, D3D_ROOT_SIGNATURE_VERSION_1, &bytes, nullptr),
                    "Describing the kernels' parameters");
        checkResult(m_device->CreateRootSignature(0, bytes->GetBufferPointer(),
                                                  bytes->GetBufferSize(),
                                                  IID_PPV_ARGS(&m_rootSignature)),
                    "Creating a root signature");
    }

    ID3D12PipelineState* pipelineFor(Kernel kernel) {
        ComPtr<ID3D12PipelineState>& pipeline = m_pipelines[kernel];
        if (pipeline.Get() == nullptr) {
            constexpr std::array<D3D12_SHADER_BYTECODE, 3> code{{{saxpyDxbc, sizeof(saxpyDxbc)},
                                                                 {sumDxbc, sizeof(sumDxbc)},
                                                                 {matmulDxbc, sizeof(matmulDxbc)}}};
            const D3D12_COMPUTE_PIPELINE_STATE_DESC request{
                .pRootSignature = m_rootSignature.Get(),
                .CS = code.at(static_cast<std::size_t>(kernel))};
            checkResult(m_device->CreateComputePipelineState(&request, IID_PPV_ARGS(&pipeline)),
                        "Compiling the kernel");
        }
        return pipeline.Get();
    }

    Library m_library{{nullptr, "d3d12.dll"}, "This Windows has no Direct3D 12"};
    std::vector<Adapter> m_adapters = findAdapters(m_library);
    ComPtr<ID3D12Device> m_device;
    std::optional<D3d12Queue> m_queue;
    ComPtr<ID3D12Resource> m_upload;
    ComPtr<ID3D12Resource> m_readback;
    std::vector<ComPtr<ID3D12Resource>> m_buffers;
    ComPtr<ID3D12RootSignature> m_rootSignature;
    std::map<Kernel, ComPtr<ID3D12PipelineState>> m_pipelines;
};

} // namespace

std::unique_ptr<ComputeApi> loadD3d12() {
    return std::make_unique<D3d12>();
}

} // namespace shakedown::probe
