#include "binary/gpu_code.h"

#include "binary/bytes.h"
#include "binary/mapped_file.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

/// NVIDIA documents no layout. This one is what nvcc 13 writes, and the tests check it against
/// nvcc where that is installed.
void readFatBinary(binary::Bytes& bytes, quint64 start, QStringList& code) {
    constexpr quint64 headerSize = 16;
    constexpr quint64 ptx = 1;
    constexpr quint64 machineCode = 2;
    constexpr quint64 oneChipOnly = 0x100000;
    if (bytes.u16(start + 4) != 1 || bytes.u16(start + 6) != headerSize) {
        return;
    }
    const quint64 size = bytes.number(start + 8, 8);
    for (quint64 at = start + headerSize; at - start - headerSize < size;) {
        const quint64 kind = bytes.u16(at);
        if (kind == ptx || kind == machineCode) {
            const QString name = (kind == ptx ? "compute_" : "sm_") +
                                 QString::number(bytes.u32(at + 28) % 1000) +
                                 ((bytes.u32(at + 40) & oneChipOnly) != 0 ? "a" : "");
            if (!code.contains(name)) {
                code << name;
            }
        }
        at += std::max(bytes.u32(at + 4) + bytes.u32(at + 8), headerSize);
    }
}

bool cudaRuns(const QString& code, int device) {
    static const QRegularExpression form(R"(^(sm|compute)_(\d+)(a?)$)");
    const QRegularExpressionMatch match = form.match(code);
    const int built = match.captured(2).toInt();
    if (!match.hasMatch() || match.capturedLength(3) > 0) {
        return built == device;
    }
    return built <= device && (match.captured(1) == "compute" || built / 10 == device / 10);
}

} // namespace

QStringList gpuCodeIn(QByteArrayView data) {
    constexpr QByteArrayView fatBinary = "\x50\xED\x55\xBA";
    constexpr QByteArrayView amdTarget = "amdgcn-amd-amdhsa--";
    static const QRegularExpression amdName("^gfx[0-9a-f]+(?:-[0-9]+)?(?:-generic)?");
    QStringList code;
    binary::Bytes bytes(data);
    for (qsizetype at = -1; (at = data.indexOf(fatBinary, at + 1)) >= 0;) {
        try {
            readFatBinary(bytes, static_cast<quint64>(at), code);
        } catch (const binary::Malformed&) {
            continue; // Any data may hold those four bytes.
        }
    }
    for (qsizetype at = -1; (at = data.indexOf(amdTarget, at + 1)) >= 0;) {
        const QByteArrayView rest = data.sliced(at + amdTarget.size());
        const QString text = QString::fromLatin1(rest.first(std::min<qsizetype>(rest.size(), 24)));
        code << amdName.match(text).captured();
    }
    code.removeAll({});
    code.removeDuplicates();
    return code;
}

QStringList readGpuCode(const QString& path) {
    return gpuCodeIn(binary::MappedFile(path).bytes());
}

bool runsOn(const QStringList& code, const QString& architecture) {
    return std::ranges::any_of(code, [&architecture](QString one) {
        if (architecture.startsWith("sm_")) {
            return cudaRuns(one, architecture.mid(3).toInt());
        }
        return one.endsWith("-generic") ? architecture.startsWith(one.chopped(8).remove('-'))
                                        : one == architecture;
    });
}

} // namespace shakedown
