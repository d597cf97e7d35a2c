# What the build does differently for each system.

# A source named *_${os_family}.cpp serves all POSIX systems, and one named *_${os}.cpp only one. A
# port to macOS adds the three files of the second kind.
string(TOLOWER ${CMAKE_SYSTEM_NAME} os)
if(WIN32)
  set(os_family windows)
  enable_language(RC)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
else()
  set(os_family posix)
endif()

# Sources that share a unit must not repeat a name in their anonymous namespaces. Those for Windows
# stay apart, as the macros of windows.h would reach their neighbours.
function(shakedown_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHAKEDOWN_UNITY})
  # GCC takes an included source for a header.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "windows(_test)?\\.cpp$")
  if(sources)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# shakedown_program(NAME [WINDOW] [NEEDS_GIT] [TITLE text] SOURCES ...)
# On Windows a program gets the manifest, the icon and a version resource. One that NEEDS_GIT is
# compiled but not linked where only libgit2's headers are at hand.
function(shakedown_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WINDOW;NEEDS_GIT" "TITLE" "SOURCES")
  if(arg_NEEDS_GIT AND SHAKEDOWN_HEADERS_ONLY)
    add_library(${name} OBJECT ${arg_SOURCES})
    return()
  endif()
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE ${arg_WINDOW})
  if(WIN32)
    set(resources ${PROJECT_SOURCE_DIR}/installers/windows)
    configure_file(${resources}/program.rc.in ${name}.rc @ONLY)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.rc)
    target_link_options(${name} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
  endif()
endfunction()
