// What a Vulkan layer remembers of each instance or device, without a lock that a fork could catch
// held. Vulkan forbids using a handle while it is destroyed, so only the list itself is shared.
#pragma once

#include <atomic>
#include <cstdlib>
#include <new>

namespace shakedown::hooks {

/// An instance and its physical devices begin with the same pointer, as do a device and its queues.
inline const void* dispatchKeyOf(const void* handle) {
    return *static_cast<const void* const*>(handle);
}

template <typename Value>
class HandleMap {
public:
    struct Slot {
        /// Null while free, and the slot's own address while reserved.
        std::atomic<const void*> key;
        Slot* next;
        Value value;
    };

    /// Null if memory is out. Slots are used again and never freed.
    Slot* reserve() {
        for (Slot* slot = m_first; slot != nullptr; slot = slot->next) {
            if (const void* none = nullptr; slot->key.compare_exchange_strong(none, slot)) {
                return slot;
            }
        }
        void* memory = std::malloc(sizeof(Slot));
        if (memory == nullptr) {
            return nullptr;
        }
        auto* slot = new (memory) Slot{memory, m_first, {}};
        while (!m_first.compare_exchange_weak(slot->next, slot)) {
        }
        return slot;
    }

    /// Null for a null or unknown handle.
    Slot* find(const void* handle) const {
        Slot* slot = handle == nullptr ? nullptr : m_first.load();
        while (slot != nullptr && slot->key != dispatchKeyOf(handle)) {
            slot = slot->next;
        }
        return slot;
    }

private:
    std::atomic<Slot*> m_first{nullptr};
};

} // namespace shakedown::hooks
