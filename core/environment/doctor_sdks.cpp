// CUDA, cuDNN and ROCm, each against the driver, and Rust's toolchains.
#include "environment/doctor.h"
#include "environment/prefix.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

int majorOf(const QString& text) {
    return QVersionNumber::fromString(versionIn(text)).majorVersion();
}

void failOnDriver(RequirementCheck& check, const QString& why, const QString& instructions) {
    check.status = Status::Failed;
    check.found += ", " + why;
    check.instructions = instructions;
}

QString cudnnVersionIn(const QString& header) {
    const QString text = QString::fromUtf8(readFile(header));
    QStringList parts;
    for (const char* part : {"MAJOR", "MINOR", "PATCHLEVEL"}) {
        parts << QRegularExpression(QString(R"(#define CUDNN_%1\s+(\d+))").arg(part))
                     .match(text)
                     .captured(1);
    }
    return parts.contains("") ? QString() : parts.join('.');
}

/// The CUDA that this cuDNN is for, told by the cuBLAS that it loads. 0 if it names none.
int cudaMajorOfCudnn(const QString& root) {
    constexpr int oldest = 10;
    constexpr int newest = 16;
    for (const auto& [name, path] : sharedLibrariesIn(root).toStdMap()) {
        static const QRegularExpression usesBlas(
            R"(cudnn_adv(?:_infer)?(?:\.so\.\d+|64_\d+\.dll)$)");
        for (int major = newest; major >= oldest && name.contains(usesBlas); --major) {
            const QByteArray number = QByteArray::number(major);
            if (fileContainsAny(path, {"libcublasLt.so." + number, "cublasLt64_" + number})) {
                return major;
            }
        }
    }
    return 0;
}

} // namespace

void Doctor::checkSdk(RequirementCheck& check, const Requirement& need,
                      const Variables& environment) {
    const QMap<QString, decltype(&Doctor::checkSdk)> checks{
        {"visual-studio", &Doctor::checkVisualStudio},
        {"windows-sdk", &Doctor::checkWindowsSdk},
        {"cudnn", &Doctor::checkCudnn},
        {"rust", &Doctor::checkRust}};
    (this->*checks.value(need.name, &Doctor::checkAgainstDriver))(check, need, environment);
}

void Doctor::checkAgainstDriver(RequirementCheck& check, const Requirement& need,
                                const Variables& environment) {
    const Target& target = m_patient.target;
    const bool cuda = need.name == "cuda";
    const int driver = target.api == (cuda ? Api::Cuda : Api::Hip) ? majorOf(target.runtime) : 0;
    checkTool(check, need, environment);
    if (driver == 0) {
        return;
    }
    // Programs run on a driver of their CUDA's major version or a later one. HIP's must be the
    // same.
    const auto runs = [&](const QString& version) {
        return cuda ? majorOf(version) <= driver : majorOf(version) == driver;
    };
    check.copies.removeIf([&runs](const ToolCopy& copy) { return !runs(copy.version); });
    if (check.status != Status::Passed || versionIn(check.found).isEmpty()) {
        return;
    }
    if (!runs(check.found)) {
        failOnDriver(check, tr("but the driver has %1").arg(target.runtime),
                     tr("Update the driver, or choose the folder of a version that it supports."));
    } else if (cuda) {
        const Captured codes = capture(
            {check.place + "/nvcc", {"--list-gpu-code"}, {}, environment}, m_search.stop(), 60);
        if (codes.end.succeeded() && codes.output.contains("sm_") &&
            !QString(codes.output).simplified().split(' ').contains(target.architecture)) {
            failOnDriver(check, tr("which cannot compile for %1").arg(target.architecture),
                         tr("Choose the folder of a toolkit that supports %1.").arg(target.device));
        }
    }
}

void Doctor::checkCudnn(RequirementCheck& check, const Requirement& need,
                        const Variables& environment) {
    for (const char* header : {"cudnn_version.h", "cudnn.h"}) {
        if (const QString folder = folderOfHeader(header, environment);
            check.found.isEmpty() && !folder.isEmpty()) {
            check.found = cudnnVersionIn(folder + "/" + header);
            check.place = folder.left(folder.lastIndexOf("/include"));
        }
    }
    check.folderKey = need.name;
    judge(check, need, check.found, {.names = {{Installer::Pacman, "cudnn"}}}, environment);
    check.instructions = tr("Get it from https://developer.nvidia.com/cudnn, and choose the folder "
                            "that it unpacks to.");
    const Target& target = m_patient.target;
    if (check.status == Status::Passed && target.api == Api::Cuda) {
        if (const int cuda = cudaMajorOfCudnn(check.place); cuda > majorOf(target.runtime)) {
            failOnDriver(check,
                         tr("for CUDA %1, but the driver has %2").arg(cuda).arg(target.runtime),
                         tr("Update the driver, or use the cuDNN for an older CUDA."));
        }
    }
}

/// `need.version` is a version, or a channel such as `nightly-2024-05-01` from rust-toolchain.
void Doctor::checkRust(RequirementCheck& check, const Requirement& need,
                       const Variables& environment) {
    const QString rustup = findProgram("rustup", environment);
    if (rustup.isEmpty() || need.origin.isEmpty()) {
        const auto rustc = m_search.onPath(factsOfTool("rustc"), environment);
        check.found = rustc ? rustc->version : QString();
        check.place = rustc ? QFileInfo(rustc->program).path() : QString();
        Requirement numbered = need;
        numbered.version = need.version == "stable" ? QString() : need.version;
        judge(check, numbered, check.found, {}, environment);
        check.instructions = tr("Get rustup from https://rustup.rs. It installs any toolchain.");
        return;
    }
    const Captured list = capture({rustup, {"toolchain", "list"}, QDir::rootPath(), environment},
                                  m_search.stop(), 60);
    // The host's triple follows the channel, where a date would make it another channel.
    const QRegularExpression listed("^" + QRegularExpression::escape(need.version) +
                                        R"((?:-[a-z]\S*)?(?=\s|$))",
                                    QRegularExpression::MultilineOption);
    check.found = listed.match(QString::fromUtf8(list.output)).captured();
    check.status = check.found.isEmpty() ? Status::Failed : Status::Passed;
    if (check.found.isEmpty()) {
        check.installs << Install{Installer::Rustup,
                                  {{rustup, {"toolchain", "install", need.version}}}};
    }
}

} // namespace shakedown
