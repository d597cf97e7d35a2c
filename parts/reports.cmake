foreach(name csv_report exports html_report html_writer markdown_report markdown_text measure_json
             measure_sections phrases quoted_output sections spreadsheet_text svg_charts)
  target_sources(shakedown_reports PRIVATE ${PROJECT_SOURCE_DIR}/core/reports/${name}.cpp)
endforeach()
qt_add_resources(shakedown_reports report_style PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/style/report.css)
