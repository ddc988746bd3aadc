# Unlike the other bundled solvers, this one gains from AVX-512, so it has every width.
truce_add_plugin(exact-torus exact_torus.cpp classes.cpp diagonals.cpp VECTOR_SOURCES sieve.cpp)
set_target_properties(exact-torus PROPERTIES UNITY_BUILD ${TRUCE_UNITY_BUILD})

get_target_property(sieves exact-torus SOURCES)
list(FILTER sieves INCLUDE REGEX "\\.o$")
truce_add_test(exact_torus_test tests/exact_torus_test.cpp $<TARGET_OBJECTS:exact-torus> ${sieves}
  LINK truce::plugin ${CMAKE_DL_LIBS})

# The test loads the annealer, for boards to plant.
if(TARGET exact_torus_test)
  target_compile_definitions(exact_torus_test PRIVATE ANNEALING_PLUGIN="$<TARGET_FILE:annealing>")
  add_dependencies(exact_torus_test annealing exact-torus)
endif()
