// JSON is written as a stream and read on demand, never as a tree: as one, the five million queens
// of the largest board would take half a gigabyte. RapidJSON writes, and simdjson reads.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace truce {

/// The "schema" of every document that truce writes.
inline constexpr int kSchema = 1;

/// Appends one strict JSON value, in ASCII and on one line, to a string. Its owner may print and
/// empty that string at any point.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out);
  ~JsonWriter();

  /// Bytes that are not UTF-8 are dropped.
  void value(std::string_view text);
  void value(const std::string& text) { value(std::string_view(text)); }
  void value(const char* text) { value(std::string_view(text)); }
  void value(bool truth);
  /// Null unless it is finite.
  void value(double number);
  void value(std::int64_t number);
  void value(std::uint64_t number);
  void value(int number) { value(std::int64_t{number}); }
  void value(std::nullopt_t /*null*/);
  template <typename Value>
  void value(const std::optional<Value>& maybe) {
    maybe ? value(*maybe) : value(std::nullopt);
  }
  /// A map is an object, and any other range an array.
  template <std::ranges::range Range>
  void value(const Range& items) {
    if constexpr (requires { typename Range::mapped_type; }) {
      object([&] {
        for (const auto& [name, item] : items) field(name, item);
      });
    } else {
      array(items, [&](const auto& item) { value(item); });
    }
  }
  /// A value that is JSON already.
  void verbatim(std::string_view json);

  /// Names the next value of an object.
  JsonWriter& key(std::string_view name);
  void field(std::string_view name, const auto& given) { key(name).value(given); }

  void object(std::invocable auto write_fields) {
    begin_object();
    write_fields();
    end_object();
  }
  void array(std::invocable auto write_values) {
    begin_array();
    write_values();
    end_array();
  }
  void array(auto&& items, auto write_value) {
    array([&] {
      for (const auto& item : items) write_value(item);
    });
  }
  /// An array with an object for each item.
  void objects(auto&& items, auto write_fields) {
    array(items, [&](const auto& item) { object([&] { write_fields(item); }); });
  }
  /// An array of the arguments.
  void tuple(const auto&... values) {
    array([&] { (value(values), ...); });
  }

 private:
  void begin_object();
  void end_object();
  void begin_array();
  void end_array();

  struct State;
  std::unique_ptr<State> state_;
};

/// The object whose fields `write_fields(JsonWriter&)` writes, and a line end.
std::string json_line(auto write_fields) {
  std::string text;
  JsonWriter json(text);
  json.object([&] { write_fields(json); });
  text += '\n';
  return text;
}

}  // namespace truce
