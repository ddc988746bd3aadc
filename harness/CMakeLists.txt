truce_add_layer(harness
  clue_feed.cpp cores.cpp elf_file.cpp engine.cpp interrupt.cpp keeper_link.cpp plugin.cpp
  plugin_file.cpp progress.cpp python_bundle.cpp referee.cpp runner.cpp slurm.cpp system_calls.cpp
  commands/board_checks.cpp commands/check.cpp commands/execution.cpp commands/gate.cpp
  commands/list.cpp commands/new.cpp commands/planning.cpp commands/report.cpp commands/run.cpp
  commands/solve.cpp commands/verify.cpp)
target_link_libraries(truce_harness
  PUBLIC truce::reports truce::plugin
  PRIVATE PkgConfig::elf PkgConfig::seccomp)
target_compile_definitions(truce_harness PUBLIC
  TRUCE_LIB_DIR="${TRUCE_LIB_DIR}" TRUCE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(referee.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
truce_embed(truce_harness starters starters/*.*)

add_executable(truce main.cpp)
target_link_libraries(truce PRIVATE truce::harness CLI11::CLI11)
set_target_properties(truce PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS truce DESTINATION bin)

add_subdirectory(worker)

truce_add_fuzzer(referee_fuzzer tests/referee_fuzzer.cpp LINK truce::harness)
truce_add_benchmark(trial_benchmark tests/trial_benchmark.cpp LINK fmt::fmt)
if(TARGET trial_benchmark)
  truce_add_plugin(instant tests/plugins/instant.c)
  set_target_properties(instant PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(trial_benchmark truce instant)
  target_compile_definitions(trial_benchmark PRIVATE
    TRUCE_PROGRAM="$<TARGET_FILE:truce>" INSTANT_PLUGIN="$<TARGET_FILE:instant>")
endif()
