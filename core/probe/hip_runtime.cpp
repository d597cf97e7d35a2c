#include "hip_runtime.h"

#include "hip_driver.h"
#include "machine.h"

#include <algorithm>

namespace shakedown::probe {
namespace {

using std::filesystem::path;

struct Release {
    Library::Names runtime;
    Library::Names compiler; ///< On Windows, NN stands for the minor version.
};

constexpr std::array releases{
    Release{{"libamdhip64.so.7", "amdhip64_7.dll"}, {"libhiprtc.so.7", "hiprtc07NN.dll"}},
    Release{{"libamdhip64.so.6", "amdhip64_6.dll"}, {"libhiprtc.so.6", "hiprtc06NN.dll"}},
    Release{{"libamdhip64.so.5", "amdhip64.dll"}, {"libhiprtc.so.5", "hiprtc05NN.dll"}}};

/// The empty one leaves the search to the system.
std::vector<path> folders() {
    std::vector<path> found{path()};
    for (const char* variable : {"ROCM_PATH", "HIP_PATH"}) {
        if (const path prefix = pathIn(variable); !prefix.empty()) {
            found.push_back(prefix / Library::choose({"lib", "bin"}));
        }
    }
    // On Windows this is no absolute path, and any user could create it.
    if (const path usual = "/opt/rocm/lib"; found.size() == 1 && usual.is_absolute()) {
        found.push_back(usual);
    }
    return found;
}

std::vector<std::string> withEachMinorVersion(std::string name) {
    const std::size_t at = name.find("NN");
    if (at == std::string::npos) {
        return {name};
    }
    std::vector<std::string> names;
    for (int minor = 19; minor >= 0; --minor) {
        name[at] = static_cast<char>('0' + minor / 10);
        name[at + 1] = static_cast<char>('0' + minor % 10);
        names.push_back(name);
    }
    return names;
}

Library loadCompiler(const Library& runtime) {
    const auto release = std::ranges::find_if(releases, [&](const Release& one) {
        return runtime.file().filename() == Library::choose(one.runtime);
    });
    std::vector<path> places = folders();
    places.insert(places.begin(), runtime.file().parent_path());
    std::vector<path> files;
    for (const path& folder : places) {
        for (const std::string& name : withEachMinorVersion(Library::choose(release->compiler))) {
            files.push_back(folder / name);
        }
    }
    if (runtime.has(HipRtc::create.name)) { // Early in ROCm 5 there is no separate library.
        files.push_back(runtime.file());
    }
    return Library::firstOf(files, "HIP's compiler library, hiprtc, is not installed");
}

} // namespace

Library loadHipRuntime() {
    std::vector<path> files;
    for (const Release& release : releases) {
        for (const path& folder : folders()) {
            files.push_back(folder / Library::choose(release.runtime));
        }
    }
    return Library::firstOf(files, "No HIP runtime of ROCm 5, 6 or 7 is installed");
}

std::string compileHip(const Library& runtime, const char* source, const std::string& target) {
    const Library compiler = loadCompiler(runtime);
    const auto check = [&](int result, const std::string& log = {}) {
        if (result != 0) {
            throw std::runtime_error("Compiling for " + target + " failed with " +
                                     compiler.function(HipRtc::errorText)(result) +
                                     (log.empty() ? "" : ": " + log));
        }
    };
    void* program = nullptr;
    check(compiler.function(HipRtc::create)(&program, source, "smoke.hip", 0, nullptr, nullptr));
    const std::string option = "--gpu-architecture=" + target;
    std::array options{option.c_str()};
    std::size_t size = 0;
    if (const int result = compiler.function(HipRtc::compile)(program, 1, options.data())) {
        compiler.function(HipRtc::logSize)(program, &size);
        std::vector<char> log(size + 1);
        compiler.function(HipRtc::log)(program, log.data());
        check(result, log.data());
    }
    check(compiler.function(HipRtc::codeSize)(program, &size));
    std::string code(size, '\0');
    check(compiler.function(HipRtc::code)(program, code.data()));
    return code;
}

} // namespace shakedown::probe
