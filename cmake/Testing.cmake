# Unit tests, benchmarks and fuzzers live beside the code that they cover. None is part of the
# default build: the targets `tests`, `benchmarks` and `fuzzers` collect them.
find_package(GTest QUIET)
find_package(rapidcheck CONFIG QUIET)
find_package(benchmark QUIET)

enable_testing()
add_custom_target(tests)
add_custom_target(benchmarks)
add_custom_target(fuzzers)

# The build type of scripts/sanitize, which needs Clang.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined,fuzzer-no-link)
endif()

function(truce_add_program group name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" LINK)
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${group})
  add_dependencies(${group} ${name})
endfunction()

# truce_add_test(NAME SOURCE... [LINK LIBRARY...])
function(truce_add_test name)
  if(GTest_FOUND AND rapidcheck_FOUND)
    truce_add_program(tests ${name} ${ARGN} LINK GTest::gmock_main rapidcheck)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
  endif()
endfunction()

# truce_add_benchmark(NAME SOURCE... [LINK LIBRARY...])
function(truce_add_benchmark name)
  if(benchmark_FOUND)
    truce_add_program(benchmarks ${name} ${ARGN} LINK benchmark::benchmark_main)
  endif()
endfunction()

# truce_add_fuzzer(NAME SOURCE... [LINK LIBRARY...]), with its first inputs in tests/seeds/NAME.
function(truce_add_fuzzer name)
  truce_add_program(fuzzers ${name} ${ARGN} LINK -fsanitize=fuzzer)
endfunction()
