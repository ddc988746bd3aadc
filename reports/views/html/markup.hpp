// HTML and SVG are built as a tree, so that no text can turn into markup.
#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <pugixml.hpp>
#include <sstream>

#include "support/format.hpp"

namespace truce {

class Element {
 public:
  struct Attribute {
    template <typename Value>
    Attribute(const char* key, const Value& given) : name(key), value(fmt::to_string(given)) {}

    const char* name;
    std::string value;
  };

  explicit Element(pugi::xml_node node) : node_(node) {}

  /// Appends a child, and returns it.
  Element add(const char* tag, std::initializer_list<Attribute> attributes = {}) {
    pugi::xml_node child = node_.append_child(tag);
    for (const auto& [name, value] : attributes) child.append_attribute(name) = value.c_str();
    return Element(child);
  }

  /// Appends text, and returns this element.
  Element text(std::string_view content) {
    node_.append_child(pugi::node_pcdata).set_value(printable(content, true).c_str());
    return *this;
  }

  std::string markup() const {
    std::ostringstream out;
    node_.print(out, "", pugi::format_raw | pugi::format_no_empty_element_tags);
    return out.str();
  }

 private:
  pugi::xml_node node_;
};

}  // namespace truce
