// The keys of a run's JSON that say why it failed: diagnoses, findings and a bisection.
#pragma once

#include "formats/json.h"
#include "model/explanation.h"
#include "model/run.h"

namespace shakedown::report {

Json diagnosisJson(const Diagnosis& diagnosis);

/// What stopped the run, the causes of its failures, then advice.
Json diagnosesJson(const Run& run);

/// `folder` holds the run's logs.
Json inquiriesJson(const Run& run, const QString& folder);

Json explanationJson(const Explanation& explanation);

} // namespace shakedown::report
