#include "recipe/coverage_section.h"

namespace shakedown {

RecipeCoverage coverageOf(const JsonField& /*field*/) {
    return {};
} // SKELETON
Json jsonOf(const RecipeCoverage& /*coverage*/) {
    return {};
}

} // namespace shakedown
