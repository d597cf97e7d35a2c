// The `benchmarks` and `benchmark_rules` of shakedown.json. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "recipe/recipe.h"

namespace shakedown {

std::vector<RecipeBenchmark> benchmarksOf(const JsonField& list);
Json jsonOf(const RecipeBenchmark& benchmark);

std::vector<BenchmarkRule> benchmarkRulesOf(const JsonField& list);
Json jsonOf(const BenchmarkRule& rule);

} // namespace shakedown
