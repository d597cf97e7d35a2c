// The GPUs for which a program or library holds code.
#pragma once

#include <QStringList>

namespace shakedown {

/// `sm_90` or `sm_90a` for CUDA's machine code, `compute_75` for PTX, `gfx1100` for AMD's. Code
/// that is packed as a whole, as in some vendors' libraries, is not seen.
QStringList gpuCodeIn(QByteArrayView bytes);
QStringList readGpuCode(const QString& path);

/// Whether a device of this architecture can run any of `code`.
bool runsOn(const QStringList& code, const QString& architecture);

} // namespace shakedown
