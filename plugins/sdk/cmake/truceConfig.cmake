# find_package(truce) gives the target truce::plugin, with the headers, and truce_add_plugin().
if(NOT TARGET truce::plugin)
  get_filename_component(truce_INCLUDE_DIR ${CMAKE_CURRENT_LIST_DIR}/../../../include ABSOLUTE)
  add_library(truce::plugin INTERFACE IMPORTED)
  target_include_directories(truce::plugin INTERFACE ${truce_INCLUDE_DIR})
endif()
include(${CMAKE_CURRENT_LIST_DIR}/TruceAddPlugin.cmake)
