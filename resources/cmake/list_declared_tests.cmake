# Lists the tests of a configured folder before anything is built, which ctest cannot: it omits the
# command of a test whose program does not exist yet. Run with -P in the build folder.
# Each record in OUTPUT is a command's name, the file that called it and its arguments.
cmake_minimum_required(VERSION 3.20)

string(ASCII 30 shakedown_record)
string(ASCII 31 shakedown_field)
file(WRITE "${OUTPUT}" "")

# Arguments are taken one by one: as a list, they would be joined at an unbalanced bracket.
set(shakedown_recorder [[
function(@command@)
  set(text "@command@${shakedown_field}${CMAKE_CURRENT_LIST_FILE}")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    string(APPEND text "${shakedown_field}${ARGV${index}}")
  endforeach()
  file(APPEND "${OUTPUT}" "${text}${shakedown_record}")
endfunction()
]])
foreach(command add_test set_tests_properties)
  string(CONFIGURE "${shakedown_recorder}" code @ONLY)
  cmake_language(EVAL CODE "${code}")
endforeach()

function(set_directory_properties)
endfunction()

function(subdirs)
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${shakedown_folder}")
    shakedown_read("${folder}")
  endforeach()
endfunction()

function(add_subdirectory)
  subdirs(${ARGN})
endfunction()

function(shakedown_read shakedown_folder)
  include("${shakedown_folder}/CTestTestfile.cmake" OPTIONAL)
endfunction()

shakedown_read("${CMAKE_CURRENT_BINARY_DIR}")
