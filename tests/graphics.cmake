# The probe's Vulkan and Direct3D 12 back ends.
set(probe_sources ${PROJECT_SOURCE_DIR}/core/probe)
add_suites(graphics_tests
  SOURCES core/main.cpp core/hardware/graphics_test.cpp ${probe_sources}/d3d12_wine.cpp)
target_link_libraries(graphics_tests PRIVATE nlohmann_json::nlohmann_json probe_host)
target_compile_definitions(graphics_tests PRIVATE
  KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/resources/kernels")

if(WIN32)
  add_stand_in(directml_stand_in directml "" DirectML.dll directml_stand_in.cpp directml_stand_in.rc)
endif()

# A variable that a Windows program sets does not reach the Linux Vulkan loader under Wine, so these
# two are not in the suite.
if(WIN32 AND CMAKE_CROSSCOMPILING)
  foreach(api vulkan d3d12)
    add_test(NAME ${api}_without_a_driver COMMAND shakedown-probe list ${api})
    set_tests_properties(${api}_without_a_driver PROPERTIES TIMEOUT 600
      ENVIRONMENT "VK_ICD_FILENAMES=/nonexistent.json;VK_DRIVER_FILES=/nonexistent.json"
      PASS_REGULAR_EXPRESSION "\"devices\":\\[\\],\"error\":\".*(VK_ERROR|DXGI_ERROR|E_FAIL)")
  endforeach()
endif()
