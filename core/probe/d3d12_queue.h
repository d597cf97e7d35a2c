// A Direct3D 12 queue that runs one batch of commands at a time. Windows only.
#pragma once

#include "d3d12_adapters.h"

#include <functional>

namespace shakedown::probe {

class D3d12Queue {
public:
    explicit D3d12Queue(ComPtr<ID3D12Device> device);

    /// Runs what `record` records, and waits. Throws if the device is lost on the way.
    void submit(const std::function<void(ID3D12GraphicsCommandList&)>& record);

private:
    ComPtr<ID3D12Device> m_device;
    ComPtr<ID3D12CommandQueue> m_queue;
    ComPtr<ID3D12CommandAllocator> m_allocator;
    ComPtr<ID3D12GraphicsCommandList> m_commands;
    ComPtr<ID3D12Fence> m_fence;
    std::unique_ptr<void, decltype(&CloseHandle)> m_finished;
    UINT64 m_submitted = 0;
};

} // namespace shakedown::probe
