#include "recipe/accuracy_section.h"

namespace shakedown {

std::vector<RecipeAccuracy> accuracyChecksOf(const JsonField& /*list*/) {
    return {};
} // SKELETON
Json jsonOf(const RecipeAccuracy& /*check*/) {
    return {};
}

} // namespace shakedown
