#include "d3d12_queue.h"

namespace shakedown::probe {

D3d12Queue::D3d12Queue(ComPtr<ID3D12Device> device)
    : m_device(std::move(device)),
      m_finished(CreateEventW(nullptr, FALSE, FALSE, nullptr), CloseHandle) {
    if (!m_finished) {
        checkResult(HRESULT_FROM_WIN32(GetLastError()), "Creating an event");
    }
    constexpr D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    const D3D12_COMMAND_QUEUE_DESC queue{.Type = type};
    checkResult(m_device->CreateCommandQueue(&queue, IID_PPV_ARGS(&m_queue)), "Creating a queue");
    checkResult(m_device->CreateCommandAllocator(type, IID_PPV_ARGS(&m_allocator)),
                "Creating a command allocator");
    checkResult(
        m_device->CreateCommandList(0, type, m_allocator.Get(), nullptr, IID_PPV_ARGS(&m_commands)),
        "Creating a command list");
    checkResult(m_commands->Close(), "Closing the new command list");
    checkResult(m_device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&m_fence)),
                "Creating a fence");
}

void D3d12Queue::submit(const std::function<void(ID3D12GraphicsCommandList&)>& record) {
    checkResult(m_allocator->Reset(), "Resetting the command allocator");
    checkResult(m_commands->Reset(m_allocator.Get(), nullptr), "Starting a command list");
    record(*m_commands.Get());
    checkResult(m_commands->Close(), "Recording commands");
    ID3D12CommandList* const batch = m_commands.Get();
    m_queue->ExecuteCommandLists(1, &batch);

    checkResult(m_queue->Signal(m_fence.Get(), ++m_submitted), "Submitting commands");
    checkResult(m_fence->SetEventOnCompletion(m_submitted, m_finished.get()), "Watching a fence");
    if (WaitForSingleObject(m_finished.get(), INFINITE) != WAIT_OBJECT_0) {
        throw std::runtime_error("Waiting for the device failed with error " +
                                 std::to_string(GetLastError()));
    }
    // Losing the device signals every fence too.
    checkResult(m_device->GetDeviceRemovedReason(), "Running commands");
}

} // namespace shakedown::probe
