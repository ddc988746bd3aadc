// What all writers of JSON share.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace truce {

using Json = nlohmann::ordered_json;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Strict JSON on one line, whatever bytes the strings hold.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

/// An object without its closing brace, so that bulky members can follow as plain text.
inline std::string open_object(const Json& object) {
  std::string text = json_text(object);
  text.pop_back();
  return text;
}

}  // namespace truce
