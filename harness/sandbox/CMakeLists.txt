# A program of its own, which links none of the harness: a worker's memory holds no record.
add_executable(truce-worker confinement.cpp keeper.cpp loader.cpp worker.cpp worker_host.cpp)
target_include_directories(truce-worker PRIVATE
  $<TARGET_PROPERTY:truce_harness,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(truce-worker PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(truce-worker PRIVATE truce::plugin Boost::headers ${CMAKE_DL_LIBS})
# Binding every symbol once, in the keeper, spares each worker the cost.
target_link_options(truce-worker PRIVATE
  LINKER:-z,now LINKER:--export-dynamic-symbol=dlopen LINKER:--export-dynamic-symbol=dlmopen)
set(parts truce-worker)

pkg_check_modules(python IMPORTED_TARGET python3-embed>=3.10)
if(python_FOUND)
  add_library(python-bridge MODULE ../loading/python/bridge.cpp)
  target_include_directories(python-bridge PRIVATE
    $<TARGET_PROPERTY:truce_harness,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(python-bridge PRIVATE TRUCE_PYTHON_HOME="${python_PREFIX}")
  target_link_libraries(python-bridge PRIVATE truce::plugin PkgConfig::python)
  truce_embed(python-bridge adapter ../loading/python/adapter.py)
  list(APPEND parts python-bridge)
else()
  message(STATUS "Python's development files are missing: truce will not run .py solvers")
endif()

set_target_properties(${parts} PROPERTIES
  PREFIX ""
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRUCE_LIB_DIR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRUCE_LIB_DIR})
add_dependencies(truce ${parts})
install(TARGETS ${parts} DESTINATION ${TRUCE_LIB_DIR})
