#include "harness/cli/common/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/error.hpp"
#include "support/parse.hpp"

namespace truce {
namespace {

/// Below this, a double holds every whole number.
constexpr double kMostSteps = 1e15;

bool looks_like_a_range(std::string_view text) {
  return text.find("..") != std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.-:e") == std::string_view::npos;
}

int decimals_of(std::string_view number) {
  const std::size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
}

/// A decimal number in units of 1 / scale, so that steps add up exactly.
std::int64_t in_units(const std::string& number, double scale) {
  char* end = nullptr;
  const double units = std::strtod(number.c_str(), &end) * scale;
  if (number.empty() || *end != 0 || number.find('e') != std::string::npos) {
    throw InputError("expected a range such as 0..63, 0.5..1.5 or 0.5..2:0.25");
  }
  if (!(std::abs(units) < kMostSteps)) throw InputError("a range has at most 15 digits");
  return std::llround(units);
}

void add_range(const std::string& range, std::size_t most, std::vector<std::string>& values) {
  const std::size_t dots = range.find("..");
  const std::size_t colon = range.find(':', dots);
  const std::string from = range.substr(0, dots);
  const std::string to = range.substr(dots + 2, colon - dots - 2);
  const std::string by = colon == std::string::npos ? "" : range.substr(colon + 1);
  const int decimals = std::max({decimals_of(from), decimals_of(to), decimals_of(by)});
  const double scale = std::pow(10, decimals);

  const std::int64_t first = in_units(from, scale);
  const std::int64_t last = in_units(to, scale);
  const std::int64_t step = colon == std::string::npos ? 1 : in_units(by, scale);
  if (last < first || step <= 0) throw InputError("a range must go upwards");
  if (static_cast<std::size_t>((last - first) / step) + values.size() >= most) {
    throw InputError(fmt::format("more than {} values; give a step, as in 0..1000:50", most));
  }
  for (std::int64_t units = first; units <= last; units += step) {
    std::string text = fmt::format("{:.{}f}", static_cast<double>(units) / scale, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    values.push_back(std::move(text));
  }
}

}  // namespace

std::vector<std::string> option_values(const std::string& list, std::size_t most) {
  std::vector<std::string> values;
  for (const std::string& part : split_list(list)) {
    if (looks_like_a_range(part)) {
      concerning(part, [&] { add_range(part, most, values); });
    } else {
      values.push_back(part);
    }
  }
  if (std::set(values.begin(), values.end()).size() < values.size()) {
    throw InputError("a value is repeated in " + list);
  }
  return values;
}

}  // namespace truce
