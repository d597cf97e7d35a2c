# The probe's Vulkan and Direct3D 12 back ends.
target_sources(shakedown-probe PRIVATE
  d3d12_${os_family}.cpp vulkan.cpp vulkan_device.cpp vulkan_loader.cpp)
target_include_directories(shakedown-probe PRIVATE ${PROJECT_SOURCE_DIR}/resources/kernels)
if(WIN32)
  target_sources(shakedown-probe PRIVATE
    d3d12_adapters.cpp d3d12_queue.cpp d3d12_wine.cpp directml.cpp)
  target_link_libraries(shakedown-probe PRIVATE version)
endif()
