#include "support/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cmath>
#include <numeric>

#include "support/text.hpp"

namespace truce {
namespace {

constexpr double kMicroseconds = 1e6;

/// "a..b" as its ends; anything else as itself twice.
std::pair<std::string_view, std::string_view> ends_of(std::string_view text,
                                                      std::string_view mark) {
  const std::size_t at = text.find(mark, 1);
  if (at == std::string_view::npos) return {text, text};
  return {text.substr(0, at), text.substr(at + mark.size())};
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replace = diagonal + (std::tolower(c) != std::tolower(b[j]));
      diagonal = std::exchange(row[j + 1], std::min({replace, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  text = trimmed(text);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc{} && end == text.end() && number >= least && number <= most) return number;
  throw InputError(
      fmt::format("expected a whole number from {} to {}, not '{:.40}'", least, most, text));
}

std::vector<Range> parse_ranges(std::string_view text) {
  std::vector<Range> ranges;
  for (const std::string& part : split_list(text)) {
    const auto [from, to] = ends_of(part, part.find("..") == std::string::npos ? "-" : "..");
    const std::uint64_t first = parse_whole(from, 0, INT32_MAX);
    ranges.push_back({first, parse_whole(to, first, INT32_MAX)});
  }
  return ranges;
}

std::vector<Range> ranges_of(const std::set<std::size_t>& numbers) {
  std::vector<Range> ranges;
  for (const std::size_t number : numbers) {
    if (ranges.empty() || ranges.back().last + 1 != number) ranges.push_back({number});
    ranges.back().last = number;
  }
  return ranges;
}

std::string ranges_text(const std::vector<Range>& ranges, std::string_view separator) {
  std::vector<std::string> parts(ranges.size());
  std::ranges::transform(ranges, parts.begin(), [](const Range& range) {
    return range.first == range.last ? std::to_string(range.first)
                                     : fmt::format("{}-{}", range.first, range.last);
  });
  return fmt::to_string(fmt::join(parts, separator));
}

double to_microsecond(double seconds) {
  return std::round(seconds * kMicroseconds) / kMicroseconds;
}

double parse_budget(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, double>, 7> kUnits = {
      {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"m", 60}, {"min", 60}, {"h", 3600}}};
  text = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  for (const auto& [unit, scale] : kUnits) {
    if (error != std::errc{} || trimmed({end, text.end()}) != unit) continue;
    const double seconds = to_microsecond(number * scale);
    if (seconds > 0 && seconds <= kLongestBudget) return seconds;
  }
  throw InputError(fmt::format(
      "expected a time from 1us to a year, such as 6, 1.5s, 100ms or 2h, not '{:.40}'", text));
}

std::vector<double> parse_budgets(std::string_view text) {
  std::vector<double> budgets;
  for (const std::string& part : split_list(text)) {
    const auto [from, to] = ends_of(part, "..");
    const double first = parse_budget(from);
    const double last = parse_budget(to);
    if (last < first) throw InputError(fmt::format("the range '{}' runs backwards", part));
    for (int step = 0;; ++step) {
      const double budget = to_microsecond(first * std::pow(10, step / 2) * (step % 2 ? 3 : 1));
      budgets.push_back(std::min(budget, last));
      if (budget >= last) break;
    }
  }
  std::ranges::sort(budgets);
  budgets.erase(std::ranges::unique(budgets).begin(), budgets.end());
  return budgets;
}

std::string budget_text(double seconds) {
  if (seconds < 1) return fmt::format("{}ms", std::round(seconds * kMicroseconds) / 1e3);
  return fmt::format("{}s", seconds);
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [&](char c) { return c == separator; });
  for (std::string& part : parts) part = std::string(trimmed(part));
  return parts;
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known) {
  name = name.substr(0, 200);
  const std::string unknown = fmt::format("unknown {} '{}'", what, name);
  if (known.empty()) return unknown + "; there are none";
  const auto distance = [&](const std::string& other) { return edit_distance(name, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 2)) {
    return fmt::format("{}; did you mean '{}'?", unknown, nearest);
  }
  return fmt::format("{}; choose from {}", unknown, fmt::join(known, ", "));
}

}  // namespace truce
