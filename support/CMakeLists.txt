truce_add_layer(support USES Boost::headers fmt::fmt yaml-cpp PkgConfig::rapidjson
  PkgConfig::sodium)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  # RapidJSON 1.1 finds the room in its empty stack by adding to a null pointer.
  set_source_files_properties(json.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
endif()
