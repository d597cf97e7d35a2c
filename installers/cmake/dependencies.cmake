# Finds the libraries, in CMAKE_PREFIX_PATH or in the system.

set(SHAKEDOWN_HEADERS_ONLY "" CACHE PATH
    "Headers of libgit2 and of Qt's Gui half. What needs those is then compiled but not linked.")

find_package(LibArchive 3.6 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
add_library(libgit2 INTERFACE IMPORTED)

# Only the headers: drivers and their loaders are opened at run time.
find_path(OPENCL_HEADERS CL/cl.h REQUIRED)
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
add_library(khronos_headers INTERFACE IMPORTED)
target_include_directories(khronos_headers INTERFACE ${OPENCL_HEADERS} ${VULKAN_HEADERS})

if(SHAKEDOWN_HEADERS_ONLY)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql)
  target_include_directories(libgit2 INTERFACE ${SHAKEDOWN_HEADERS_ONLY})
  foreach(module Widgets Charts)
    add_library(Qt6::${module} INTERFACE IMPORTED)
    target_include_directories(Qt6::${module} INTERFACE ${SHAKEDOWN_HEADERS_ONLY}
      ${SHAKEDOWN_HEADERS_ONLY}/QtGui ${SHAKEDOWN_HEADERS_ONLY}/Qt${module})
    target_compile_definitions(Qt6::${module} INTERFACE QT_GUI_LIB QT_WIDGETS_LIB)
  endforeach()
else()
  find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Sql Widgets Charts)
  find_path(LIBGIT2_HEADERS git2.h REQUIRED)
  find_library(LIBGIT2_LIBRARY git2 REQUIRED)
  target_include_directories(libgit2 INTERFACE ${LIBGIT2_HEADERS})
  target_link_libraries(libgit2 INTERFACE ${LIBGIT2_LIBRARY})
endif()
