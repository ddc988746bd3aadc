truce_add_layer(verifier USES truce::support simdjson::simdjson tsl::robin_map EXCLUDE "^bounds/")
add_subdirectory(bounds)
