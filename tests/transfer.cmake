# The tests of downloads and archives, and the server that other suites download from too.

add_library(test_server STATIC support/http_server.cpp)
target_include_directories(test_server PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_server PUBLIC Qt6::Core PRIVATE shakedown::process Qt6::Network)

if(NOT WIN32)
  set(transfer_posix_suites core/transfer/disk_posix_test.cpp core/transfer/network_posix_test.cpp)
endif()
add_suites(transfer_tests STANDS_ALONE
  SOURCES core/main.cpp core/transfer/samples.cpp ${transfer_posix_suites}
    core/environment/cache_test.cpp
    core/transfer/archive_test.cpp
    core/transfer/credentials_test.cpp
    core/transfer/download_test.cpp
    core/transfer/resume_test.cpp
    core/transfer/unsafe_archive_test.cpp)
target_link_libraries(transfer_tests PRIVATE test_server shakedown::environment shakedown::transfer LibArchive::LibArchive
  Qt6::Network)

# For bench/unpack_speed.py.
shakedown_program(transfer_once SOURCES bench/transfer_once.cpp)
target_link_libraries(transfer_once PRIVATE shakedown::transfer)
