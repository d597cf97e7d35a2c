# The installer and the portable zip. Both carry every DLL and Qt plugin, with their licences.
install(FILES $<TARGET_FILE:Qt6::QWindowsIntegrationPlugin> DESTINATION platforms)
install(FILES $<TARGET_FILE:Qt6::QSQLiteDriverPlugin> DESTINATION sqldrivers)
install(FILES $<TARGET_FILE:Qt6::QSchannelBackendPlugin> DESTINATION tls)
install(FILES windows/THIRD-PARTY.txt windows/qt.conf DESTINATION .)

if(MSVC)
  set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
  include(InstallRequiredSystemLibraries)
endif()

get_filename_component(compiler_folder ${CMAKE_CXX_COMPILER} DIRECTORY)
get_filename_component(qt_prefix ${Qt6_DIR}/../../.. ABSOLUTE)
set(prefixes ${CMAKE_PREFIX_PATH} ${qt_prefix})
list(TRANSFORM prefixes APPEND /bin OUTPUT_VARIABLE dll_folders)
list(APPEND dll_folders ${compiler_folder} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
list(TRANSFORM programs REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE program_files)
install(CODE "
  set(programs [[${program_files}]])
  set(plugins [[$<TARGET_FILE:Qt6::QWindowsIntegrationPlugin>;$<TARGET_FILE:Qt6::QSQLiteDriverPlugin>]]
              [[$<TARGET_FILE:Qt6::QSchannelBackendPlugin>]])
  set(prefixes [[${prefixes}]])
  set(dll_folders [[${dll_folders}]])
  set(objdump [[$<$<BOOL:${MINGW}>:${CMAKE_OBJDUMP}>]])
  set(scratch [[${CMAKE_CURRENT_BINARY_DIR}/dlls]])")
install(SCRIPT windows/install_libraries.cmake)

set(CPACK_GENERATOR NSIS ZIP)
# CPack's own script asks for administrator rights, so NSIS.template.in here replaces it.
set(CPACK_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_MODULE_PATH ${CPACK_MODULE_PATH})
set(CPACK_NSIS_MUI_ICON ${PROJECT_SOURCE_DIR}/resources/icons/shakedown.ico)
