# The proof checker needs nothing but a C++20 compiler: it uses no other part of truce.
add_library(truce_bounds STATIC
  blocks.cpp checker.cpp decide.cpp hints.cpp sieve.cpp split.cpp tables.cpp)
add_library(truce::bounds ALIAS truce_bounds)
target_include_directories(truce_bounds INTERFACE ${PROJECT_BINARY_DIR}/layers/verifier)
set_target_properties(truce_bounds PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ${TRUCE_UNITY_BUILD})

# The same checks run on the checker, and on a copy with the faults of tests/sabotages.py in it.
truce_add_test(bounds_test tests/checks.cpp LINK truce::bounds annealing-code)
if(TARGET bounds_test)
  if(CMAKE_BUILD_TYPE STREQUAL Sanitize) # unvectorised, the larger boards take many minutes
    set_property(TEST bounds_test APPEND PROPERTY ENVIRONMENT
      "GTEST_FILTER=-PlantedBoards.*:Checker.FindsThePublishedOptima")
  endif()
  get_target_property(sources truce_bounds SOURCES)
  set(sabotaged ${CMAKE_CURRENT_BINARY_DIR}/sabotaged.cpp)
  add_custom_command(OUTPUT ${sabotaged} DEPENDS ${sources} tests/sabotages.py
    COMMAND python3 tests/sabotages.py ${sabotaged} ${sources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  truce_add_program(tests bounds_sabotaged ${sabotaged} $<TARGET_OBJECTS:bounds_test>
    LINK annealing-code GTest::gmock_main)
  target_include_directories(bounds_sabotaged PRIVATE .)
  target_compile_options(bounds_sabotaged PRIVATE $<$<CONFIG:Release>:-O3>)
  set_target_properties(bounds_sabotaged PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(bounds_sabotaged bounds_test)
endif()
