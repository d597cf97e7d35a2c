# Fails unless the project's version is EXPECTED.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../CMakeLists.txt line REGEX "^project")
string(REGEX MATCH "VERSION ([0-9.]+)" ignored "${line}")
if(NOT CMAKE_MATCH_1 STREQUAL EXPECTED)
  message(FATAL_ERROR "CMakeLists.txt has the version ${CMAKE_MATCH_1}, not ${EXPECTED}")
endif()
