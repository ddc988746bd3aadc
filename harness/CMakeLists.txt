# The worker is a program of its own, which shares only the seccomp policy's folder with this.
truce_add_layer(harness USES truce::reports truce::plugin PkgConfig::elf PkgConfig::seccomp
  EXCLUDE "^(cli/main.cpp|cli/starters/|proving/|sandbox/)")
target_sources(truce_harness PRIVATE sandbox/seccomp_policy.cpp)
target_compile_definitions(truce_harness PUBLIC
  TRUCE_LIB_DIR="${TRUCE_LIB_DIR}" TRUCE_VERSION="${PROJECT_VERSION}")
truce_embed(truce_harness starters cli/starters/*.*)
truce_embed(truce_harness python loading/python/*.py)

add_executable(truce cli/main.cpp)
target_link_libraries(truce PRIVATE truce::harness CLI11::CLI11)
set_target_properties(truce PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS truce DESTINATION bin)

add_subdirectory(proving)
add_subdirectory(sandbox)

if(TARGET trial_benchmark)
  truce_add_plugin(fixed-work trial/tests/solvers/fixed_work.c)
  set_target_properties(fixed-work PROPERTIES EXCLUDE_FROM_ALL ON)
  foreach(benchmark trial_benchmark own_time_benchmark)
    add_dependencies(${benchmark} truce fixed-work)
    target_compile_definitions(${benchmark} PRIVATE TRUCE_PROGRAM="$<TARGET_FILE:truce>"
      INSTANT_SOLVERS="${CMAKE_CURRENT_SOURCE_DIR}/trial/tests/solvers"
      FIXED_WORK_PLUGIN="$<TARGET_FILE:fixed-work>")
  endforeach()
endif()
