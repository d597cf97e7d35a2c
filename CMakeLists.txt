cmake_minimum_required(VERSION 3.22)
project(Shakedown VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Build a branch for chosen hardware, test it and compare its speed")

option(SHAKEDOWN_BUILD_TESTS "Build Shakedown's own tests" ON)
option(SHAKEDOWN_WERROR "Treat compiler warnings as errors" OFF)
option(SHAKEDOWN_UNITY "Compile several sources as one, which shortens a cold build" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(DEFINED CACHE{CMAKE_AUTOGEN_ORIGIN_DEPENDS})
  unset(CMAKE_AUTOGEN_ORIGIN_DEPENDS) # CMake's own default hides the value of the lint preset.
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/installers/cmake)
include(platform)
include(dependencies)

# Without the sloppiness ccache refuses every file that uses a precompiled header.
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE_PROGRAM})
endif()

if(MSVC)
  add_compile_options(/W4 /utf-8 $<$<BOOL:${SHAKEDOWN_WERROR}>:/WX>)
else()
  # Designated initialisers leave out fields on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers $<$<BOOL:${SHAKEDOWN_WERROR}>:-Werror>)
endif()

if(WIN32)
  # A unit of several sources has more sections than the usual object format holds.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:$<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>>)
endif()

add_subdirectory(core)
add_subdirectory(gui)

add_custom_target(programs)
add_dependencies(programs hooks shakedown shakedown-cli shakedown-probe shakedown-supervisor)

if(SHAKEDOWN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(NOT SHAKEDOWN_HEADERS_ONLY)
  add_subdirectory(installers)
endif()
