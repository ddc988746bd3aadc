truce_add_layer(support USES Boost::headers fmt::fmt nlohmann_json::nlohmann_json yaml-cpp
  PkgConfig::sodium)
