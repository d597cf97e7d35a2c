# Read before the first project(). Unlike CXXFLAGS, these options survive a preset or a project that
# sets CMAKE_CXX_FLAGS.
include_guard(GLOBAL)
foreach(shakedown_flag IN LISTS SHAKEDOWN_COMPILE_FLAGS)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${shakedown_flag}>")
endforeach()
if(SHAKEDOWN_LINK_FLAGS)
  add_link_options("$<HOST_LINK:${SHAKEDOWN_LINK_FLAGS}>")
endif()
if(SHAKEDOWN_USERS_INCLUDE)
  include("${SHAKEDOWN_USERS_INCLUDE}")
endif()
