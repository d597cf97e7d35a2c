find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Programs that the tests run.
shakedown_program(child SOURCES fixtures/child.cpp)
target_link_libraries(child PRIVATE shakedown::process)
add_library(cuda_stand_in SHARED fixtures/cuda_stand_in.cpp)
set_target_properties(cuda_stand_in PROPERTIES
  OUTPUT_NAME $<IF:$<BOOL:${WIN32}>,nvcuda,libcuda> PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/cuda-stand-in
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/cuda-stand-in)
set(fixtures child cuda_stand_in gpu_user)
include(fixtures/frameworks.cmake)
if(WIN32)
  add_executable(needs_driver fixtures/needs_driver.cpp)
  target_link_libraries(needs_driver PRIVATE cuda_stand_in)
  list(APPEND fixtures needs_driver)
  set(windows_suites core/environment/toolchains_test.cpp core/process/windows_test.cpp)
else()
  set_target_properties(cuda_stand_in PROPERTIES SOVERSION 1)
endif()

add_library(test_basics STATIC support/checks.cpp support/suite.cpp)
target_include_directories(test_basics PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_basics PUBLIC shakedown::process Qt6::Test)

add_library(test_support STATIC support/ctest_oracle.cpp support/test_stage.cpp)
target_link_libraries(test_support PUBLIC test_basics shakedown::testing)

add_library(test_repositories STATIC support/checklists.cpp support/ci_projects.cpp
  support/packages.cpp support/scratch.cpp)
shakedown_unity(test_repositories)
target_link_libraries(test_repositories PUBLIC test_server test_support shakedown::jobs)

add_library(test_runs STATIC support/saved_runs.cpp)
target_link_libraries(test_runs PUBLIC test_support shakedown::store PRIVATE Qt6::Sql)

# Each suite includes its own moc output, which clang-tidy needs too.
add_custom_target(generated_for_lint)
add_dependencies(generated_for_lint qttest_benchmarks_autogen qttest_cases_autogen)

# add_suites(PROGRAM [NEEDS_GIT] [STANDS_ALONE] SOURCES ... [POSIX_SUITES ...])
# Few executables hold every suite, as linking is the slow part. Each *_test.cpp is one CTest entry.
# POSIX_SUITES declare their tests as sh scripts, so on Windows they are only compiled.
# One that STANDS_ALONE runs no program or fixture of ours, so it can be built without the window.
function(add_suites program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NEEDS_GIT;STANDS_ALONE" "" "SOURCES;POSIX_SUITES")
  if(arg_NEEDS_GIT)
    set(needs NEEDS_GIT)
  endif()
  shakedown_program(${program} ${needs} SOURCES ${arg_SOURCES} ${arg_POSIX_SUITES})
  set_target_properties(${program} PROPERTIES AUTOMOC ON)
  shakedown_unity(${program})
  target_link_libraries(${program} PRIVATE $<IF:$<BOOL:${arg_STANDS_ALONE}>,test_basics,test_support>)
  # Optimising a suite takes longer than running it.
  target_compile_options(${program} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  target_precompile_headers(${program} PRIVATE <QTest> <QDir> <QProcess> <QTemporaryDir> <stop_token>)
  # The first is off for lint, whose moc run would otherwise build these first.
  if(CMAKE_AUTOGEN_ORIGIN_DEPENDS AND NOT arg_STANDS_ALONE)
    add_dependencies(${program} programs ${fixtures})
  endif()
  add_dependencies(generated_for_lint ${program}_autogen)
  if(arg_NEEDS_GIT AND SHAKEDOWN_HEADERS_ONLY)
    return()
  endif()
  if(NOT WIN32)
    list(APPEND arg_SOURCES ${arg_POSIX_SUITES})
  endif()
  list(FILTER arg_SOURCES INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${suite} COMMAND ${program} ${suite})
    set_tests_properties(${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT LC_ALL=C.UTF-8 LABELS ${program})
  endforeach()
endfunction()

add_suites(library_tests SOURCES core/main.cpp ${windows_suites}
  core/binary/image_test.cpp
  core/building/build_output_test.cpp
  core/checklist/checklist_file_test.cpp
  core/checklist/fitness_test.cpp
  core/checklist/matrix_test.cpp
  core/checklist/round_grid_test.cpp
  core/diagnose/launch_files_test.cpp
  core/diagnose/searches_test.cpp
  core/diagnose/signatures_test.cpp
  core/environment/inference_test.cpp
  core/formats/benchmark_report_test.cpp
  core/formats/coverage_report_test.cpp
  core/formats/numbers_test.cpp
  core/formats/output_readers_test.cpp
  core/hardware/devices_test.cpp
  core/perf/benchmark_sources_test.cpp
  core/perf/comparison_test.cpp
  core/perf/output_numbers_test.cpp
  core/perf/quiet_test.cpp
  core/perf/statistics_test.cpp
  core/perf/steps_test.cpp
  core/process/process_test.cpp
  core/recipe/benchmark_recipe_test.cpp
  core/recipe/recipe_test.cpp
  core/recipe/setup_recipe_test.cpp
  core/reports/readers.cpp
  core/reports/run_reports_test.cpp
  core/reports/sample_run.cpp
  core/store/codec_test.cpp
  core/store/history_test.cpp
  core/store/recorder_test.cpp
  core/testing/frameworks_test.cpp
  core/testing/google_cases_test.cpp
  core/testing/quick_run_test.cpp
  core/testing/reports_test.cpp
  core/testing/schedule_test.cpp
  POSIX_SUITES
    core/reports/csv_export_test.cpp
    core/reports/pages_test.cpp)
qt_add_resources(library_tests released_stores PREFIX /
  FILES fixtures/store_schema_1.sql fixtures/store_schema_2.sql)
file(GLOB npy_files fixtures/numbers/*.npy)
qt_add_resources(library_tests npy_files PREFIX / BASE fixtures FILES ${npy_files})
target_link_libraries(library_tests PRIVATE test_runs Qt6::Sql shakedown::building shakedown::checklist
  shakedown::diagnose shakedown::environment shakedown::hardware shakedown::perf shakedown::recipe
  shakedown::reports shakedown::store shakedown::testing)
target_compile_definitions(library_tests PRIVATE SHAKEDOWN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_suites(core_tests NEEDS_GIT
  SOURCES core/main.cpp
    core/jobs/command_build_test.cpp
    core/jobs/run_diff_test.cpp
  POSIX_SUITES
    core/building/build_systems_test.cpp
    core/building/cmake_test.cpp
    core/building/reuse_test.cpp
    core/building/test_presets_test.cpp
    core/cli/cli_test.cpp
    core/cli/schemas_test.cpp
    core/diagnose/library_doctor_test.cpp
    core/git/merging_test.cpp
    core/git/mirror_test.cpp
    core/git/pull_request_test.cpp
    core/git/workspace_test.cpp
    core/jobs/accuracy_test.cpp
    core/jobs/benchmark_programs_test.cpp
    core/jobs/bisect_test.cpp
    core/jobs/ci_job_test.cpp
    core/jobs/compare_test.cpp
    core/jobs/coverage_test.cpp
    core/jobs/dependencies_test.cpp
    core/jobs/disk_use_test.cpp
    core/jobs/explanations_test.cpp
    core/jobs/gpu_use_test.cpp
    core/jobs/launchers_test.cpp
    core/jobs/measuring_offers_test.cpp
    core/jobs/project_means_test.cpp
    core/jobs/python_test.cpp
    core/jobs/reproduction_test.cpp
    core/jobs/requirements_test.cpp
    core/jobs/targets_test.cpp
    core/jobs/triage_test.cpp
    core/jobs/verdict_test.cpp
    core/store/store_test.cpp
    core/testing/ctest_oracle_test.cpp
    core/testing/ctest_property_test.cpp
    core/testing/pytest_test.cpp)
target_link_libraries(core_tests PRIVATE test_repositories test_runs)
set_source_files_properties(core/cli/schemas_test.cpp PROPERTIES
  COMPILE_DEFINITIONS SHAKEDOWN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set(SHAKEDOWN_CONAN_FOLDER "" CACHE PATH "Where the tests find Conan 2, if it is not on the PATH")
target_compile_definitions(core_tests PRIVATE SHAKEDOWN_CONAN_FOLDER="${SHAKEDOWN_CONAN_FOLDER}")

add_library(test_driver STATIC gui/driver.cpp gui/timing.cpp)
target_link_libraries(test_driver PUBLIC test_repositories shakedown::gui)

add_suites(gui_tests NEEDS_GIT
  SOURCES gui/main.cpp
    gui/log_view_test.cpp
    gui/test_tree_model_test.cpp
  POSIX_SUITES
    gui/accuracy_window_test.cpp
    gui/benchmark_form_test.cpp
    gui/benchmark_offers_test.cpp
    gui/causes_window_test.cpp
    gui/checklist_editor_test.cpp
    gui/checklists_page_test.cpp
    gui/ci_page_test.cpp
    gui/coverage_tab_test.cpp
    gui/demo_causes_test.cpp
    gui/demo_test.cpp
    gui/disk_page_test.cpp
    gui/export_test.cpp
    gui/hardware_test.cpp
    gui/history_page_test.cpp
    gui/merge_window_test.cpp
    gui/performance_test.cpp
    gui/running_tests_test.cpp
    gui/setup_page_test.cpp
    gui/window_test.cpp)
target_link_libraries(gui_tests PRIVATE test_driver test_github test_runs)

# Optimising these takes longer than running them.
foreach(library IN ITEMS test_basics test_driver test_repositories test_runs test_support)
  target_compile_options(${library} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endforeach()

# Of a template's instances the linker keeps the first, so the product's objects must come before
# the tests' own. Otherwise a benchmark would time unoptimised code.
set(timed_objects formats gui jobs model process store testing)
list(TRANSFORM timed_objects REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:shakedown_\\0>,EXCLUDE,gch$>")
foreach(benchmark IN ITEMS grid_speed history_speed window_speed)
  add_library(${benchmark}_main STATIC bench/${benchmark}.cpp)
  target_compile_options(${benchmark}_main PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  target_link_libraries(${benchmark}_main PRIVATE test_driver test_runs)
  if(NOT WIN32)
    add_executable(${benchmark} ${timed_objects})
    target_link_libraries(${benchmark} PRIVATE ${benchmark}_main)
  endif()
endforeach()

include(probe.cmake)
include(graphics.cmake)
include(hooks.cmake)
include(transfer.cmake)
include(ci.cmake)
include(fuzz.cmake)
include(checklist.cmake)
include(faults.cmake)
