foreach(name csv_report exports html_report html_writer markdown_report markdown_text measure_json
             measure_sections phrases quoted_output sections spreadsheet_text svg_charts)
  target_sources(shakedown_reports PRIVATE ${PROJECT_SOURCE_DIR}/core/reports/${name}.cpp)
endforeach()
qt_add_resources(shakedown_reports report_style PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style/report.css)

# pages_test and csv_export_test need POSIX (they run cmark-gfm and python3), as does export_test.
foreach(name csv_export_test pages_test readers run_reports_test sample_run)
  target_sources(library_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/core/reports/${name}.cpp)
endforeach()
target_sources(gui_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/gui/export_test.cpp)
