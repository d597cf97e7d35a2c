# The tests of core/hooks, and the programs that they watch.

add_library(gpu_work STATIC fixtures/gpu_work.cpp fixtures/gpu_work_cuda.cpp
  fixtures/gpu_work_opencl.cpp fixtures/gpu_work_vulkan.cpp
  ${PROJECT_SOURCE_DIR}/core/probe/library.cpp
  ${PROJECT_SOURCE_DIR}/core/probe/library_${os_family}.cpp)
target_include_directories(gpu_work PUBLIC fixtures PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(gpu_work PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(gpu_work PRIVATE khronos_headers ${CMAKE_DL_LIBS})

shakedown_program(gpu_user SOURCES fixtures/gpu_user.cpp)
target_link_libraries(gpu_user PRIVATE gpu_work)

# Named and placed as in a toolkit whose folder is bin/cupti-stand-in.
add_library(cupti_stand_in SHARED fixtures/cupti_stand_in.cpp)
target_include_directories(cupti_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/core)
set(cupti_folder ${PROJECT_BINARY_DIR}/bin/cupti-stand-in/extras/CUPTI/lib64)
set_target_properties(cupti_stand_in PROPERTIES
  OUTPUT_NAME $<IF:$<BOOL:${WIN32}>,cupti64_1,libcupti> PREFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON
  LIBRARY_OUTPUT_DIRECTORY ${cupti_folder} RUNTIME_OUTPUT_DIRECTORY ${cupti_folder})

set(hook_fixtures gpu_user cupti_stand_in)
if(NOT WIN32)
  add_executable(gpu_user_asan fixtures/gpu_user.cpp)
  target_compile_options(gpu_user_asan PRIVATE -fno-sanitize=all -fsanitize=address)
  target_link_options(gpu_user_asan PRIVATE -fsanitize=address)
  target_link_libraries(gpu_user_asan PRIVATE gpu_work)
  list(APPEND hook_fixtures gpu_user_asan)
endif()

add_suites(hook_tests SOURCES core/main.cpp core/hardware/hooked_run.cpp
  core/hardware/cuda_hook_test.cpp core/hardware/hooks_test.cpp)
target_link_libraries(hook_tests PRIVATE shakedown::hardware)
if(CMAKE_AUTOGEN_ORIGIN_DEPENDS)
  add_dependencies(hook_tests ${hook_fixtures})
endif()

find_path(CUPTI_HEADERS cupti_callbacks.h NO_CACHE NO_DEFAULT_PATH PATHS ${SHAKEDOWN_CUDA_HEADERS}
  /usr/local/cuda/include /usr/local/cuda/extras/CUPTI/include)
find_path(CUDA_CRT_HEADERS crt/host_defines.h NO_CACHE NO_DEFAULT_PATH
  PATHS ${SHAKEDOWN_CUDA_HEADERS} /usr/local/cuda/include)
if(CUPTI_HEADERS AND CUDA_CRT_HEADERS)
  target_include_directories(hook_tests SYSTEM PRIVATE ${CUPTI_HEADERS} ${CUDA_CRT_HEADERS})
  target_compile_definitions(hook_tests PRIVATE SHAKEDOWN_CUPTI_HEADERS="${CUPTI_HEADERS}")
endif()
