foreach(language ptx cl hip)
  set(kernel ${PROJECT_SOURCE_DIR}/resources/kernels/smoke.${language})
  file(READ ${kernel} smoke_${language})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel})
endforeach()
configure_file(kernels.h.in kernels.h @ONLY)

# What the probe knows without a device, which tests also call directly.
add_library(probe_host STATIC hip_runtime.cpp identity.cpp library.cpp library_${os_family}.cpp
  machine_${os_family}.cpp obstacles.cpp x86_level.cpp)
target_include_directories(probe_host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/.. ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(probe_host PUBLIC ${CMAKE_DL_LIBS})

shakedown_program(shakedown-probe TITLE "Shakedown device probe"
  SOURCES checks.cpp cpu.cpp cuda.cpp hip.cpp main.cpp measurements.cpp
          nvidia_management.cpp opencl.cpp opencl_device.cpp processor_${os}.cpp smoke.cpp)
target_compile_definitions(shakedown-probe PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(shakedown-probe PRIVATE khronos_headers nlohmann_json::nlohmann_json probe_host)
include(graphics.cmake)
