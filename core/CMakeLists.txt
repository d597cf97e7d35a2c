# Each folder is one library. Link lines point down only; docs/architecture.md has the layers.

# shakedown_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) for the folder NAME.
function(shakedown_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  add_library(shakedown_${name} STATIC ${arg_SOURCES})
  add_library(shakedown::${name} ALIAS shakedown_${name})
  shakedown_unity(shakedown_${name})
  target_link_libraries(shakedown_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(NOT name STREQUAL "model")
    target_precompile_headers(shakedown_${name} REUSE_FROM shakedown_model)
  endif()
endfunction()

shakedown_library(model
  SOURCES benchmark.cpp bisect_verdict.cpp bisection.cpp cause.cpp checklist.cpp ci_report.cpp
          ci_verdict.cpp command.cpp coverage.cpp dependency.cpp disk_item.cpp environment.cpp
          error.cpp gpu_verdict.cpp launcher.cpp log_line.cpp reproduction.cpp requirement.cpp
          round.cpp round_grid.cpp run.cpp stage.cpp target.cpp target_choice.cpp target_grid.cpp
          test_finding.cpp test_result.cpp text.cpp verdict.cpp version_range.cpp
  PUBLIC Qt6::Core)
target_include_directories(shakedown_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_precompile_headers(shakedown_model PRIVATE
  <QCoreApplication> <QDateTime> <QDir> <QFile> <QHash> <QMap> <QRegularExpression> <QSet>
  <algorithm> <chrono> <functional> <mutex> <optional> <stop_token> <variant> <vector>)

shakedown_library(process
  SOURCES files.cpp folder_state.cpp folder_trees.cpp launch_${os_family}.cpp line_reader.cpp
          load_${os}.cpp lock.cpp log_limit.cpp machine_${os}.cpp process.cpp programs.cpp
          removal_${os_family}.cpp shared_lock_${os_family}.cpp terminal.cpp transcript.cpp turns.cpp
  PUBLIC shakedown::model)
shakedown_program(shakedown-supervisor TITLE "Shakedown process supervisor"
  SOURCES supervisor/main_${os_family}.cpp supervisor/output_pipe_${os_family}.cpp
          supervisor/request.cpp supervisor/$<IF:$<BOOL:${WIN32}>,job,sweep>_${os}.cpp
          $<$<NOT:$<BOOL:${WIN32}>>:supervisor/placement_${os}.cpp>)
add_dependencies(shakedown_process shakedown-supervisor)

shakedown_library(formats
  SOURCES benchmark_report.cpp catch_xml.cpp cmake_script.cpp compiler_messages.cpp
          coverage_paths.cpp coverage_report.cpp csv.cpp ctest_files.cpp ctest_regex.cpp
          failure_text.cpp gtest_console.cpp json_field.cpp json_numbers.cpp junit_cases.cpp
          libtest_console.cpp npy.cpp number_table.cpp numbers.cpp qt_console.cpp tap_console.cpp
          value_diff.cpp benchmarks/catch2.cpp benchmarks/google_benchmark.cpp
          benchmarks/metric_names.cpp benchmarks/nvbench.cpp benchmarks/pytest_benchmark.cpp
          benchmarks/qt_test.cpp benchmarks/table_layout.cpp benchmarks/table_reading.cpp
          benchmarks/table_values.cpp
  PUBLIC shakedown::model nlohmann_json::nlohmann_json)

shakedown_library(binary
  SOURCES elf.cpp gpu_code.cpp image.cpp pe.cpp
  PUBLIC shakedown::model)

shakedown_library(transfer
  SOURCES archive.cpp archive_input.cpp archive_names_${os_family}.cpp archive_reader.cpp
          credentials.cpp disk.cpp disk_${os_family}.cpp download.cpp download_errors.cpp
          http_attempt.cpp http_reply.cpp inflate.cpp partial_file.cpp unpacked_tree.cpp
          web_request.cpp zip_writer.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::process LibArchive::LibArchive Qt6::Network ZLIB::ZLIB)

shakedown_library(git
  SOURCES changed_lines.cpp commit_range.cpp copying.cpp fetching.cpp fresh_clone.cpp
          git_program.cpp libgit.cpp merging.cpp mirror.cpp mirror_revisions.cpp new_repository.cpp
          project_source.cpp pull_request.cpp snapshot.cpp stale_locks.cpp submodules.cpp
          tree_listing.cpp workspace.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::process libgit2)

shakedown_library(recipe
  SOURCES accuracy_section.cpp benchmark_section.cpp coverage_section.cpp dependency_section.cpp
          fields.cpp python_section.cpp recipe.cpp recipe_reading.cpp recipe_writing.cpp
          requirement_section.cpp signature_section.cpp target_reading.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::formats)
qt_add_resources(shakedown_recipe signatures PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/diagnosis/signatures.json)

shakedown_library(hardware
  SOURCES api_rules.cpp devices.cpp disturbances.cpp physical_devices.cpp pinning.cpp probe.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::formats shakedown::process)
add_subdirectory(hooks)
add_subdirectory(probe)
add_dependencies(shakedown_hardware shakedown-probe)

shakedown_library(environment
  SOURCES cache.cpp cache_record.cpp cache_upkeep.cpp dependency_choice.cpp doctor.cpp
          doctor_compilers.cpp doctor_microsoft.cpp doctor_sdks.cpp downloads.cpp inference.cpp
          doctor_python.cpp installed_packages.cpp installs.cpp launchers.cpp linux_toolchains.cpp
          package_managers.cpp prefix.cpp project_files.cpp python_environment.cpp python_plan.cpp
          setup_scripts.cpp toolchain_environment.cpp toolchain_search.cpp tools.cpp wheel.cpp
  PUBLIC shakedown::process
  PRIVATE shakedown::binary shakedown::formats shakedown::transfer)
qt_add_resources(shakedown_environment tool_catalogue PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/environment/tools.json)

shakedown_library(building
  SOURCES benchmark_switches.cpp benchmark_targets.cpp build_driver.cpp build_folder.cpp
          build_plan.cpp cmake_project.cpp code_model.cpp coverage_tools.cpp declared_tests.cpp
          fetch_content.cpp gpu_switches.cpp instrumentation.cpp presets.cpp switches.cpp
          target_build.cpp test_presets.cpp test_search.cpp tool_output.cpp drivers/bazel.cpp
          drivers/cargo.cpp drivers/make.cpp drivers/meson.cpp drivers/python.cpp
  PUBLIC shakedown::process
  PRIVATE shakedown::formats)
qt_add_resources(shakedown_building listing_scripts PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/cmake/fetch_cache.cmake
        ${PROJECT_SOURCE_DIR}/resources/cmake/list_declared_tests.cmake
        ${PROJECT_SOURCE_DIR}/resources/cmake/target_flags.cmake
        ${PROJECT_SOURCE_DIR}/resources/python/list_meson_tests.py)

shakedown_library(testing
  SOURCES attempts.cpp batches.cpp benchmark_entries.cpp closeness.cpp ctest_listing.cpp
          entry_report.cpp frameworks.cpp
          entry_run.cpp entry_verdict.cpp gpu_trace.cpp recogniser.cpp resource_pool.cpp
          schedule.cpp selection.cpp shared_run.cpp test_history.cpp test_program.cpp
          test_session.cpp frameworks/adapters.cpp frameworks/bazel.cpp frameworks/boost_test.cpp
          frameworks/cargo.cpp frameworks/catch2.cpp frameworks/doctest.cpp
          frameworks/google_test.cpp frameworks/junit.cpp frameworks/pytest.cpp
          frameworks/qt_test.cpp frameworks/tap.cpp
  PUBLIC shakedown::formats shakedown::process)
qt_add_resources(shakedown_testing pytest_plugin PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/python/shakedown_pytest.py)

shakedown_library(perf
  SOURCES benchmark_programs.cpp comparison.cpp decision.cpp output_line.cpp output_numbers.cpp
          plan.cpp rules.cpp sampler.cpp statistics.cpp steps.cpp unpaired.cpp sources/catch2.cpp
          sources/command.cpp sources/google_benchmark.cpp sources/nvbench.cpp sources/pattern.cpp
          sources/pytest_benchmark.cpp sources/qt_test.cpp sources/source.cpp sources/table.cpp
  PUBLIC shakedown::process
  PRIVATE shakedown::formats)

shakedown_library(diagnose
  SOURCES debuggers.cpp elf_loading.cpp gpu_facts.cpp halving.cpp launch_files.cpp
          library_copies.cpp library_doctor.cpp library_wording.cpp loader.cpp log_scan.cpp
          pe_loading.cpp signatures.cpp stacks.cpp suspects.cpp wrapped_program.cpp
  PUBLIC shakedown::binary shakedown::process
  PRIVATE shakedown::formats)
qt_add_resources(shakedown_diagnose windows_libraries PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/diagnosis/windows_libraries.txt)

shakedown_library(ci
  SOURCES definitions.cpp evidence_files.cpp github_link.cpp last_test_log.cpp output_reader.cpp
          read_evidence.cpp step_script.cpp yaml.cpp yaml_reading.cpp consoles/automake.cpp
          consoles/bazel.cpp consoles/boost_test.cpp consoles/build_errors.cpp consoles/cargo.cpp
          consoles/catch2.cpp consoles/console.cpp consoles/ctest.cpp consoles/ctest_entries.cpp
          consoles/ctest_lines.cpp consoles/doctest.cpp consoles/entry_output.cpp
          consoles/google_test.cpp consoles/meson.cpp consoles/printed_facts.cpp consoles/prove.cpp
          consoles/pytest.cpp consoles/pytest_sections.cpp consoles/qt_test.cpp consoles/runner.cpp
          consoles/seeds.cpp consoles/tap.cpp consoles/unittest.cpp github/contexts.cpp
          github/evaluation.cpp github/expression.cpp github/functions.cpp github/hash_files.cpp
          github/interpolation.cpp github/job_state.cpp github/matrix.cpp github/runners.cpp
          github/steps.cpp github/unsupported.cpp github/uses.cpp github/value.cpp
          github/workflows.cpp link/address.cpp link/api.cpp link/keychain.cpp link/token.cpp
          logs/allowance.cpp logs/ci_log.cpp logs/github_checkouts.cpp logs/github_log.cpp
          logs/job_log.cpp logs/log_rules.cpp logs/log_text.cpp logs/ruled_dialect.cpp
          planning/actions.cpp planning/cmd_parser.cpp planning/conditions.cpp planning/effects.cpp
          planning/embedded_commands.cpp planning/file_changes.cpp planning/install_prefixes.cpp
          planning/invocation.cpp planning/makefile.cpp planning/packages.cpp planning/places.cpp
          planning/plan.cpp planning/powershell_parser.cpp planning/sh_commands.cpp
          planning/sh_words.cpp planning/shell_state.cpp planning/walk.cpp
          planning/walk_builtins.cpp planning/walk_interpreters.cpp planning/walk_kept.cpp
          planning/walk_scripts.cpp planning/walk_verdicts.cpp planning/walk_words.cpp
          results/catch.cpp results/cdash.cpp results/ctest_entry.cpp results/joining.cpp
          results/junit.cpp results/qt_test.cpp results/result_file.cpp results/tap.cpp
          results/trx.cpp results/xml_element.cpp systems/appveyor.cpp systems/azure.cpp
          systems/azure_expression.cpp systems/azure_steps.cpp systems/azure_templates.cpp
          systems/circleci.cpp systems/circleci_parameters.cpp systems/gitlab.cpp
          systems/gitlab_config.cpp systems/listed_steps.cpp systems/shell_lines.cpp
          systems/machines.cpp systems/travis.cpp systems/values.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::formats shakedown::process shakedown::transfer keychain_library yaml_library)
qt_add_resources(shakedown_ci known_steps PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/ci/actions.json
        ${PROJECT_SOURCE_DIR}/resources/ci/commands.json)

shakedown_library(checklist
  SOURCES check_reading.cpp checklist_reading.cpp checklist_writing.cpp distributions.cpp
          entry_needs.cpp fitness.cpp matrix.cpp matrix_choice.cpp matrix_reading.cpp
          package_versions.cpp placeholders.cpp shadowing.cpp templates.cpp wheel_tags.cpp
          written_document.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::formats shakedown::process)

shakedown_library(scheduling
  SOURCES cron.cpp job_script.cpp notification.cpp scheduler.cpp slurm.cpp systemd.cpp
          task_scheduler.cpp
  PUBLIC shakedown::process
  PRIVATE shakedown::formats)

shakedown_library(store
  SOURCES arrivals.cpp damage.cpp database.cpp event_codec.cpp history.cpp indexer.cpp recorder.cpp
          round_codec.cpp round_rows.cpp rounds.cpp run_record.cpp store.cpp test_statistics.cpp
  PUBLIC shakedown::process
  PRIVATE shakedown::formats Qt6::Sql)
# With others, its templates' names overflow the string table of a Windows object.
set_source_files_properties(store/event_codec.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

shakedown_library(reports
  SOURCES cause_json.cpp cause_sections.cpp cause_text.cpp ci_json.cpp ci_text.cpp csv_report.cpp
          csv_writer.cpp dashboard.cpp exports.cpp html_report.cpp html_writer.cpp json_report.cpp
          junit_report.cpp junit_writer.cpp machine_report.cpp markdown_report.cpp markdown_text.cpp
          measure_json.cpp measure_sections.cpp phrases.cpp quoted_output.cpp round_cells.cpp
          round_exports.cpp round_json.cpp round_sheet.cpp round_text.cpp sections.cpp
          setup_json.cpp setup_report_text.cpp sheet_html.cpp sheet_markdown.cpp
          spreadsheet_text.cpp svg_charts.cpp text_report.cpp
  PUBLIC shakedown::model
  PRIVATE shakedown::formats)
qt_add_resources(shakedown_reports report_style PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style/report.css)

shakedown_library(jobs
  SOURCES accuracy_command.cpp accuracy_stage.cpp benchmark_stage.cpp bisect.cpp bisect_judge.cpp
          budget.cpp build_contents.cpp build_metrics.cpp coverage_stage.cpp debugging.cpp demo.cpp
          dependency_setup.cpp disk_use.cpp examiner.cpp explain_file.cpp explanations.cpp
          failure_groups.cpp fixes.cpp fork_trust.cpp gpu_evidence.cpp import_job.cpp inquiry.cpp
          job.cpp library_switch.cpp line_measurement.cpp loosened_checks.cpp machine.cpp
          measure_more.cpp measuring_offers.cpp number_files.cpp other_line_ends.cpp project.cpp
          provisions.cpp resumption.cpp revision_benchmarks.cpp revision_build.cpp
          revision_needs.cpp revision_programs.cpp revision_settings.cpp revisions.cpp
          run_builds.cpp run_diff.cpp run_job.cpp setup_job.cpp source_build.cpp source_files.cpp
          stages.cpp target_setup.cpp timed_tests.cpp triage.cpp triage_builds.cpp triage_hunt.cpp
          triage_reruns.cpp trials.cpp vanished_tests.cpp watch.cpp checklist/bundle_export.cpp
          checklist/bundle_faults.cpp checklist/bundle_format.cpp checklist/bundle_import.cpp
          checklist/bundle_merging.cpp checklist/bundle_reading.cpp checklist/bundle_secrets.cpp
          checklist/command_checks.cpp checklist/decisions.cpp checklist/entry_checks.cpp
          checklist/entry_site.cpp checklist/nightly.cpp checklist/nightly_dashboard.cpp
          checklist/package_checks.cpp checklist/package_libraries.cpp checklist/package_loading.cpp
          checklist/repository_checks.cpp checklist/rounds.cpp checklist/site_container.cpp
          checklist/site_environment.cpp checklist/site_python.cpp checklist/site_scripts.cpp
          checklist/slurm_cells.cpp checklist/slurm_endings.cpp checklist/slurm_folder.cpp
          checklist/slurm_ledger.cpp checklist/source.cpp checklist/standing.cpp
          checklist/workplace.cpp ci/contrasts.cpp ci/evidence_import.cpp ci/job_matching.cpp
          ci/job_run.cpp ci/job_site.cpp ci/known_causes.cpp ci/likeness.cpp
          ci/other_repositories.cpp ci/replacements.cpp ci/reproduce.cpp ci/revision_ci.cpp
          ci/seen_tests.cpp ci/step_answer.cpp ci/step_runner.cpp ci/step_tests.cpp ci/survey.cpp
          ci/test_answers.cpp ci/artifacts.cpp container.cpp
  PUBLIC shakedown::building shakedown::checklist shakedown::ci shakedown::diagnose
         shakedown::environment shakedown::git shakedown::hardware shakedown::perf shakedown::recipe
         shakedown::reports shakedown::scheduling shakedown::store shakedown::testing
  PRIVATE shakedown::formats shakedown::transfer)
file(GLOB_RECURSE demo_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/demo/*)
qt_add_resources(shakedown_jobs demo PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${demo_files})

shakedown_program(shakedown-cli NEEDS_GIT TITLE "Shakedown command line"
  SOURCES cli/arguments.cpp cli/cause_commands.cpp cli/checklist_commands.cpp cli/ci_commands.cpp
          cli/commands.cpp cli/export_command.cpp cli/history_commands.cpp cli/import_command.cpp
          cli/main.cpp cli/progress.cpp cli/setup_commands.cpp
          $<$<BOOL:${WIN32}>:cli/console_windows.cpp>)
shakedown_unity(shakedown-cli)
target_compile_definitions(shakedown-cli PRIVATE SHAKEDOWN_VERSION="${PROJECT_VERSION}")
target_link_libraries(shakedown-cli PRIVATE shakedown::jobs)
