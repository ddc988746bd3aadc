truce_add_layer(instances
  catalogue.cpp digest.cpp files.cpp strict_yaml.cpp suite.cpp suite_reader.cpp suite_writer.cpp
  words.cpp)
target_link_libraries(truce_instances PUBLIC truce::verifier yaml-cpp PRIVATE PkgConfig::sodium)
truce_embed(truce_instances suites suites/*.yaml)

truce_add_test(instances_test tests/suite_test.cpp LINK truce::instances)
truce_add_fuzzer(suite_fuzzer tests/suite_fuzzer.cpp LINK truce::instances)
