// The small things that people type, in suites and on the command line alike.
// A parser here throws an InputError that does not say where; its caller adds that.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace truce {

/// A year: what "no time limit" means.
inline constexpr double kLongestBudget = 365 * 24 * 3600;

/// A decimal whole number from `least` to `most`.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most);

/// "16,20-24" or "0..63": whole numbers and ranges of them, each as its two ends.
struct Range {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  bool holds(std::uint64_t number) const { return first <= number && number <= last; }
};
std::vector<Range> parse_ranges(std::string_view text);

/// The fewest ranges that hold just these numbers.
std::vector<Range> ranges_of(const std::set<std::size_t>& numbers);

/// The inverse of parse_ranges.
std::string ranges_text(const std::vector<Range>& ranges, std::string_view separator = ", ");

/// "6", "1.5s", "100ms", "500us", "2m" or "1h", in seconds.
double parse_budget(std::string_view text);

/// "1ms,10ms,1s", where "1ms..1s" stands for 1ms, 3ms, 10ms, ..., 1s. Sorted, without repeats.
std::vector<double> parse_budgets(std::string_view text);

double to_microsecond(double seconds);

/// The inverse of parse_budget.
std::string budget_text(double seconds);

/// The parts between separators, trimmed.
std::vector<std::string> split_list(std::string_view text, char separator = ',');

/// "unknown suite 'oficial'; did you mean 'official'?", or else the list of the known names.
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known);

}  // namespace truce
