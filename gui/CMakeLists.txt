set(CMAKE_AUTOMOC ON)

# All of the window but main(), so that tests drive the real thing.
add_library(shakedown_gui STATIC
  keyboard.cpp main_window.cpp preferences.cpp project_view.cpp theme.cpp
  causes/bisect_dialog.cpp causes/bisect_tab.cpp causes/cause_actions.h causes/cause_box.cpp
  causes/cause_tab.cpp causes/debug_menu.cpp causes/experiments_view.cpp causes/explain_page.cpp
  causes/stack_view.cpp causes/toned_lines.cpp
  charts/chart_style.cpp charts/error_histogram.cpp charts/point_chart.cpp
  checklists/cell_details.cpp checklists/check_form.cpp checklists/check_list_form.cpp
  checklists/checklist_bar.cpp checklists/checklist_editor.cpp checklists/checklist_survey.cpp
  checklists/checklists_page.cpp
  checklists/entry_table.cpp checklists/grid_view.cpp checklists/manual_form.cpp
  checklists/matrix_form.cpp checklists/nightly_dialog.cpp checklists/pattern_table.cpp
  checklists/pdf_pages.cpp checklists/round_banner.cpp checklists/round_pdf.cpp
  checklists/round_state.cpp checklists/round_view.cpp checklists/sign_off_form.cpp
  ci/ci_page.cpp ci/evidence_box.cpp ci/job_list.cpp ci/plan_view.cpp ci/reproduction_tab.cpp
  ci/step_form.cpp ci/steps_tab.cpp ci/token_dialog.cpp
  disk/disk_page.cpp
  history/commit_grid.cpp history/history_page.cpp history/runs_tab.cpp history/saved_run_page.cpp
  history/test_statistics_tab.cpp history/trend_details.cpp history/trends_tab.cpp
  machine/device_details.cpp machine/machine_page.cpp
  models/device_list.cpp models/group_state.cpp models/live_run.cpp models/log_pages.cpp
  models/run_state.cpp models/table_model.cpp models/test_tree_model.cpp
  options/accuracy_form.cpp options/benchmark_choices.cpp options/benchmark_form.cpp
  options/benchmark_list.cpp options/coverage_form.cpp options/fields.cpp options/form_table.cpp
  options/measures_form.cpp options/option_list.cpp options/options_dialog.cpp
  options/recipe_tables.cpp options/run_form.cpp options/signature_form.cpp
  options/target_dialog.cpp options/target_form.cpp options/toolchain_picker.cpp
  results/accuracy_details.cpp results/accuracy_tab.cpp results/benchmark_details.cpp
  results/benchmark_offers.cpp results/build_metrics_view.cpp results/coverage_tab.cpp
  results/environment_tab.cpp results/export_menu.cpp results/findings_tab.cpp
  results/interval_delegate.cpp
  results/metric_form.cpp results/note_list.cpp results/number_offer.cpp
  results/performance_tab.cpp results/run_view.cpp
  results/stage_strip.cpp results/target_strip.cpp results/targets_tab.cpp results/test_delegate.cpp
  results/test_details.cpp results/test_evidence.cpp results/test_tree.cpp results/tests_tab.cpp
  results/timing_offer.cpp results/verdict_banner.cpp
  run/repeat_requests.cpp run/revision_picker.cpp run/run_bar.cpp run/run_page.cpp
  run/target_picker.cpp run/tick_menu.cpp run/trust_gate.cpp
  setup/choice_form.cpp setup/install_dialog.cpp setup/python_form.cpp setup/requirement_form.cpp
  setup/setup_cards.cpp setup/setup_form.cpp setup/setup_page.cpp setup/setup_sections.cpp
  setup/sign_in_dialog.cpp
  welcome/welcome_page.cpp
  widgets/chips.cpp widgets/drops.cpp widgets/empty_view.cpp widgets/file_export.cpp
  widgets/log_text.cpp widgets/log_view.cpp widgets/notice.cpp widgets/number_view.cpp
  widgets/output_pane.cpp widgets/parts.cpp widgets/questions.cpp
  widgets/source_view.cpp widgets/styled_text.cpp widgets/table_view.cpp widgets/toned_text.cpp
  widgets/typing_table.cpp)
add_library(shakedown::gui ALIAS shakedown_gui)
shakedown_unity(shakedown_gui)
target_include_directories(shakedown_gui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(shakedown_gui PUBLIC shakedown::jobs Qt6::Widgets PRIVATE Qt6::Charts)
target_precompile_headers(shakedown_gui PRIVATE
  <QApplication> <QBoxLayout> <QDateTime> <QLabel> <QLineEdit> <QPlainTextEdit> <QPushButton>
  <QRegularExpression> <QStyledItemDelegate> <QThreadPool> <QTreeView> <stop_token> <variant>)
qt_add_resources(shakedown_gui look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style/window.qss
        ${PROJECT_SOURCE_DIR}/resources/icons/check.png
        ${PROJECT_SOURCE_DIR}/resources/icons/down.png
        ${PROJECT_SOURCE_DIR}/resources/icons/shakedown.png
        ${PROJECT_SOURCE_DIR}/resources/icons/up.png)

shakedown_program(shakedown WINDOW NEEDS_GIT TITLE Shakedown SOURCES main.cpp)
target_compile_definitions(shakedown PRIVATE SHAKEDOWN_VERSION="${PROJECT_VERSION}")
target_link_libraries(shakedown PRIVATE shakedown::gui)
