# The probe's Vulkan and Direct3D 12 back ends.
set(probe_sources ${PROJECT_SOURCE_DIR}/core/probe)
add_suites(graphics_tests
  SOURCES core/main.cpp core/hardware/graphics_test.cpp ${probe_sources}/d3d12_wine.cpp)
target_include_directories(graphics_tests PRIVATE ${probe_sources})
target_compile_definitions(graphics_tests PRIVATE
  KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/resources/kernels")

if(WIN32)
  add_library(directml_stand_in SHARED fixtures/directml_stand_in.cpp fixtures/directml_stand_in.rc)
  set_target_properties(directml_stand_in PROPERTIES OUTPUT_NAME DirectML PREFIX ""
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/directml-stand-in)
  if(CMAKE_AUTOGEN_ORIGIN_DEPENDS)
    add_dependencies(graphics_tests directml_stand_in)
  endif()
endif()

# A variable that a Windows program sets does not reach the Linux Vulkan loader under Wine, so these
# two are not in the suite.
if(WIN32 AND CMAKE_CROSSCOMPILING)
  foreach(api vulkan d3d12)
    add_test(NAME ${api}_without_a_driver COMMAND shakedown-probe list ${api})
    set_tests_properties(${api}_without_a_driver PROPERTIES TIMEOUT 600
      ENVIRONMENT "VK_ICD_FILENAMES=/nonexistent.json;VK_DRIVER_FILES=/nonexistent.json"
      PASS_REGULAR_EXPRESSION "\"devices\":\\[\\],\"error\":\"[^\"]*(VK_ERROR|DXGI_ERROR|E_FAIL)")
  endforeach()
endif()
