// A matrix in JSON, be it in a checklist or by itself.
#pragma once

#include "formats/json_field.h"
#include "model/checklist.h"

namespace shakedown::qa {

/// `keys` are those of `field`, in their written order. Throws an Error.
WrittenMatrix writtenMatrixOf(const JsonField& field, const QStringList& keys);

} // namespace shakedown::qa
