#include "model/error.h"

#include "model/text.h"

namespace shakedown {

Error asError(const std::exception& exception) {
    if (const auto* error = dynamic_cast<const Error*>(&exception)) {
        return *error;
    }
    return Error::blocked({.code = "internal",
                           .summary = tr("Shakedown met a fault of its own."),
                           .evidence = {QString::fromUtf8(exception.what())},
                           .remedy = tr("Please report it, with this message.")});
}

} // namespace shakedown
