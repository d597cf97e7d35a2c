// Events as the store and bundles keep them: a kind and a JSON body.
#pragma once

#include "model/event.h"

namespace shakedown {

struct StoredEvent {
    QString kind;
    QString body;
};

StoredEvent encode(const Event& event);

/// Throws an Error if the event is damaged or of an unknown kind.
Event decode(const StoredEvent& stored);

} // namespace shakedown
