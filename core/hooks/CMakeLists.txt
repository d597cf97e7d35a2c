# Modules that a GPU API loads into other people's programs. They use nothing of the C++ library
# that must be linked, as the program may have another one, and no sanitizer's runtime.

# Where hardware/hooks.cpp finds them from the programs' folder, built or installed.
if(WIN32)
  set(hook_folder .)
else()
  set(hook_folder ../lib/shakedown)
endif()
cmake_path(ABSOLUTE_PATH hook_folder BASE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} NORMALIZE
           OUTPUT_VARIABLE CMAKE_LIBRARY_OUTPUT_DIRECTORY)

set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>)
if(NOT MSVC)
  add_compile_options(-fno-exceptions -fno-rtti -fno-sanitize=all)
  add_link_options(-fno-sanitize=all -static-libstdc++ -static-libgcc $<$<BOOL:${MINGW}>:-static>)
endif()

add_library(hook_trace OBJECT system_${os_family}.cpp trace.cpp)
target_link_libraries(hook_trace PUBLIC khronos_headers ${CMAKE_DL_LIBS})

add_custom_target(hooks)
set_target_properties(hooks PROPERTIES HOOK_FOLDER ${hook_folder})

# add_hook(API SOURCE ENTRY_POINT...) makes a module that exports nothing else.
function(add_hook api source)
  set(name shakedown-hook-${api})
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE hook_trace)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name})
  if(WIN32)
    list(JOIN ARGN "\n" lines)
    file(CONFIGURE OUTPUT ${exports}.def CONTENT "EXPORTS\n${lines}\n")
    target_sources(${name} PRIVATE ${exports}.def)
  else()
    file(CONFIGURE OUTPUT ${exports}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports}.map)
    # nodelete: a driver may still hold a callback, and the last line outlives a Vulkan instance.
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports}.map LINKER:-z,nodelete
                                        LINKER:-z,defs)
  endif()
  add_dependencies(hooks ${name})
  set_property(TARGET hooks APPEND PROPERTY HOOK_MODULES ${name})
endfunction()

add_hook(cuda cuda_injection.cpp InitializeInjection)
add_hook(opencl opencl_layer.cpp clGetLayerInfo clInitLayer clInitLayerWithProperties)
add_hook(vulkan vulkan_layer.cpp vkNegotiateLoaderLayerInterfaceVersion)
target_compile_definitions(shakedown-hook-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)

target_sources(shakedown_hardware PRIVATE ${PROJECT_SOURCE_DIR}/core/hardware/hooks.cpp)
add_dependencies(shakedown_hardware hooks)
