#include "options/coverage_form.h"

namespace shakedown {

CoverageForm::CoverageForm(const Recipe&) {} // SKELETON
void CoverageForm::writeTo(Recipe&) const {}

} // namespace shakedown
