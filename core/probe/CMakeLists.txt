foreach(language ptx cl hip)
  set(kernel ${PROJECT_SOURCE_DIR}/resources/kernels/smoke.${language})
  file(READ ${kernel} smoke_${language})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel})
endforeach()
configure_file(kernels.h.in kernels.h @ONLY)

shakedown_program(shakedown-probe TITLE "Shakedown device probe"
  SOURCES checks.cpp cpu.cpp cuda.cpp identity.cpp library_${os_family}.cpp main.cpp
          measurements.cpp opencl.cpp processor_${os}.cpp smoke.cpp)
target_include_directories(shakedown-probe PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(shakedown-probe PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(shakedown-probe PRIVATE khronos_headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
