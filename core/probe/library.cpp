#include "library.h"

namespace shakedown::probe {

Library::Library(const Names& names, const std::string& whenAbsent)
    : Library(firstOf({choose(names)}, whenAbsent)) {}

Library Library::firstOf(const std::vector<std::filesystem::path>& files,
                         const std::string& whenAbsent) {
    std::string absent;
    std::string broken;
    for (const std::filesystem::path& file : files) {
        const Attempt attempt = load(file);
        if (attempt.handle != nullptr) {
            return {attempt.handle, file};
        }
        if (std::string& reason = attempt.absent ? absent : broken; reason.empty()) {
            reason = attempt.reason;
        }
    }
    if (!broken.empty()) {
        throw std::runtime_error("The driver's library does not load (" + broken + ")");
    }
    throw Unusable(Symptom::NoLibrary, whenAbsent + " (" + absent + ")");
}

} // namespace shakedown::probe
