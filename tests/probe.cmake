# The probe's tests, the stand-ins for drivers that they load, and the checks against vendors' tools.

# add_stand_in(TARGET FOLDER POSIX_FILE WINDOWS_FILE SOURCE...)
# Whatever waits for the CUDA stand-in gets this one too.
function(add_stand_in target folder posix_file windows_file)
  list(TRANSFORM ARGN PREPEND fixtures/)
  add_library(${target} MODULE ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/core ${PROJECT_BINARY_DIR}/core/probe)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" WINDOWS_EXPORT_ALL_SYMBOLS ON
    OUTPUT_NAME $<IF:$<BOOL:${WIN32}>,${windows_file},${posix_file}>
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/${folder}-stand-in)
  add_dependencies(cuda_stand_in ${target})
endfunction()

target_include_directories(cuda_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/core)
add_stand_in(nvml_stand_in cuda libnvidia-ml.so.1 nvml.dll nvml_stand_in.cpp)
add_stand_in(hip_stand_in hip libamdhip64.so.7 amdhip64_7.dll hip_stand_in.cpp)
add_stand_in(hiprtc_stand_in hip libhiprtc.so.7 hiprtc0700.dll hiprtc_stand_in.cpp)
# It has the compiler inside, as early ROCm 5 does, and the newest name, to come before a real ROCm.
add_stand_in(hip5_stand_in hip5 libamdhip64.so.7 amdhip64_7.dll hip_stand_in.cpp hiprtc_stand_in.cpp)
target_compile_definitions(hip5_stand_in PRIVATE ROCM_5)
add_stand_in(opencl_stand_in opencl libOpenCL.so.1 OpenCL.dll opencl_stand_in.cpp)
target_compile_definitions(opencl_stand_in PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(opencl_stand_in PRIVATE khronos_headers)

set(SHAKEDOWN_CUDA_HEADERS "" CACHE PATH "The folder that holds cuda.h")
set(SHAKEDOWN_HIP_HEADERS "" CACHE PATH "The folder that holds hip/hip_runtime_api.h")

# check_declarations(NAME HEADER HINT...)
# The checks are static_asserts. The program only tells CTest whether there was a header for them.
function(check_declarations name header)
  add_executable(${name}_declarations declarations/${name}.cpp)
  target_include_directories(${name}_declarations PRIVATE ${PROJECT_SOURCE_DIR}/core ${PROJECT_BINARY_DIR}/core/probe)
  if(NOT CMAKE_CROSSCOMPILING)
    find_path(vendor_folder ${header} HINTS ${ARGN} PATH_SUFFIXES include NO_CACHE)
  endif()
  if(vendor_folder)
    target_include_directories(${name}_declarations SYSTEM PRIVATE ${vendor_folder})
    target_compile_definitions(${name}_declarations PRIVATE HEADER_FOUND)
  endif()
  add_test(NAME ${name}_declarations COMMAND ${name}_declarations)
  set_tests_properties(${name}_declarations PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

check_declarations(cuda cuda.h ${SHAKEDOWN_CUDA_HEADERS} ENV CUDA_PATH /usr/local/cuda)
check_declarations(nvml nvml.h ${SHAKEDOWN_CUDA_HEADERS} ENV CUDA_PATH /usr/local/cuda)
check_declarations(hip hip/hiprtc.h ${SHAKEDOWN_HIP_HEADERS} ENV ROCM_PATH ENV HIP_PATH /opt/rocm)

add_suites(probe_tests SOURCES core/main.cpp
  core/hardware/obstacles_${os_family}_test.cpp
  core/hardware/probe_listing_test.cpp
  core/hardware/probe_test.cpp
  core/hardware/toolkits_test.cpp
  core/hardware/x86_level_test.cpp)
target_link_libraries(probe_tests PRIVATE nlohmann_json::nlohmann_json probe_host)

# A toolkit has its headers in include, or in targets/*/include.
if(NOT CMAKE_CROSSCOMPILING)
  find_program(ptxas_program ptxas PATH_SUFFIXES bin NO_CACHE
    HINTS ${SHAKEDOWN_CUDA_HEADERS}/.. ${SHAKEDOWN_CUDA_HEADERS}/../../.. ENV CUDA_PATH /usr/local/cuda)
endif()
set_source_files_properties(core/hardware/toolkits_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PTXAS="$<$<BOOL:${ptxas_program}>:${ptxas_program}>")
