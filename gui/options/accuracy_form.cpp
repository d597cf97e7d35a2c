#include "options/accuracy_form.h"

namespace shakedown {

AccuracyForm::AccuracyForm(const Recipe&) {} // SKELETON
void AccuracyForm::writeTo(Recipe&) const {}

} // namespace shakedown
