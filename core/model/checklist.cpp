#include "model/checklist.h"

#include "model/glob.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown::qa {

static_assert(namesOf(CheckKind{}).size() == std::variant_size_v<Step>);

QString titleOf(CheckKind kind) {
    constexpr std::array titles{"Install",           "Command",           "Build and test",
                                "Compare speed",     "Device smoke test", "Accuracy",
                                "Installed version", "Nightly is fresh",  "Libraries and wheel tag",
                                "Manual step"};
    return tr(titles.at(static_cast<std::size_t>(kind)));
}

bool Check::buildsRepository() const {
    const auto* accuracy = std::get_if<step::Accuracy>(&step);
    return kind() == CheckKind::Tests || kind() == CheckKind::Compare ||
           (accuracy != nullptr && accuracy->command.isEmpty());
}

bool Check::appliesTo(const MatrixEntry& entry) const {
    const auto fits = [&entry](const EntryPattern& pattern) {
        return matches(pattern, entry);
    };
    return (only.isEmpty() || std::ranges::any_of(only, fits)) &&
           std::ranges::none_of(except, fits);
}

bool matches(const EntryPattern& pattern, const MatrixEntry& entry) {
    for (const auto& [field, glob] : pattern.asKeyValueRange()) {
        const QString value = field == "build_name" ? entry.name : entry.fields.value(field);
        // Compiling an expression for each cell would slow a large grid.
        const bool plain = !glob.contains('*') && !glob.contains('?');
        if (plain ? value != glob : !globRegex(glob).match(value).hasMatch()) {
            return false;
        }
    }
    return true;
}

} // namespace shakedown::qa
