#include "support/json.hpp"

#include <rapidjson/writer.h>

#include <boost/locale/encoding_utf.hpp>
#include <cmath>

namespace truce {

/// The writer, and the stream that it writes to.
struct JsonWriter::State {
  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
  using Ch = char;
  void Put(char c) { out += c; }
  void Flush() {}
  friend void PutUnsafe(State& state, char c) { state.Put(c); }
  // NOLINTEND(readability-identifier-naming)

  std::string& out;
  rapidjson::Writer<State, rapidjson::UTF8<>, rapidjson::ASCII<>> writer{*this};
};

JsonWriter::JsonWriter(std::string& out) : state_(new State{out}) {}
JsonWriter::~JsonWriter() = default;

void JsonWriter::value(std::string_view text) {
  const std::string valid = boost::locale::conv::utf_to_utf<char>(text.begin(), text.end());
  state_->writer.String(valid.data(), valid.size());
}

void JsonWriter::value(bool truth) { state_->writer.Bool(truth); }
void JsonWriter::value(std::int64_t number) { state_->writer.Int64(number); }
void JsonWriter::value(std::uint64_t number) { state_->writer.Uint64(number); }
void JsonWriter::value(std::nullopt_t /*null*/) { state_->writer.Null(); }

void JsonWriter::value(double number) {
  std::isfinite(number) ? state_->writer.Double(number) : state_->writer.Null();
}

void JsonWriter::verbatim(std::string_view json) {
  state_->writer.RawValue(json.data(), json.size(), rapidjson::kObjectType);
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  return *this;
}

void JsonWriter::begin_object() { state_->writer.StartObject(); }
void JsonWriter::end_object() { state_->writer.EndObject(); }
void JsonWriter::begin_array() { state_->writer.StartArray(); }
void JsonWriter::end_array() { state_->writer.EndArray(); }

}  // namespace truce
