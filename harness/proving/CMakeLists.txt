# Only `truce prove` runs it, so it is installed beside the worker, and not among the plugins.
truce_add_plugin(checker checker_plugin.cpp)
target_link_libraries(checker PRIVATE truce::bounds)
set_target_properties(checker PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRUCE_LIB_DIR})
add_dependencies(truce annealing checker)
install(TARGETS checker DESTINATION ${TRUCE_LIB_DIR})
