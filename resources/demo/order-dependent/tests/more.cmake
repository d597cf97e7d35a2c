target_sources(numkit_tests PRIVATE tests/settings_tests.cpp)

# They share a file, so each waits for the one before.
set(before "")
foreach(case Settings.RoundsDown Settings.CanBeSaved Settings.RoundsUp Settings.KeepsZero
             Settings.DefaultIsThreeDigits)
  add_test(NAME ${case} COMMAND numkit_tests ${case})
  set_tests_properties(${case} PROPERTIES DEPENDS "${before}")
  set(before ${case})
endforeach()
