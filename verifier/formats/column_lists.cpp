#include "verifier/formats/column_lists.hpp"

#include <charconv>

namespace truce {
namespace {

struct Columns {
  std::vector<int> numbers;  ///< -1 for anything else
  bool is_permutation = false;
  bool resembles = false;  ///< all but at most one of the numbers fit on the board
  bool bracketed = false;
};

/// The columns of "15863724", unless it is plainly a word or a round number.
std::vector<int> digits_in(std::string_view token) {
  if (kDigit.count(token) + 1 < token.size() || CharSet("0").count(token) > 1) return {};
  std::vector<int> digits;
  for (const char c : token) digits.push_back(kDigit(c) ? c - '0' : -1);
  return digits;
}

/// The numbers after any title, such as "Solution 1:" or "1.".
std::vector<int> numbers_in(std::string_view text) {
  if (text.starts_with("# ") || text.starts_with("//")) return {};
  text.remove_prefix(text.find_last_of(":=") + 1);
  if (has_word(text) || CharSet("[({").count(text) > 1 || holds(text, "..")) return {};
  if (holds(text, "[") && holds(text, "]")) text.remove_prefix(text.find('['));
  std::vector<int> numbers;
  for (std::string_view token; !(token = next_token(text)).empty();) {
    if (numbers.empty() && token.ends_with('.')) continue;
    if (numbers.empty() && kSpacing.all(text) && token.size() > 4 && token.size() < 11) {
      return digits_in(token);
    }
    int& number = numbers.emplace_back(-1);
    if (kDigit.all(token)) std::from_chars(token.begin(), token.end(), number);
  }
  return numbers;
}

Columns columns_of(const Line& line) {
  Columns columns{.numbers = numbers_in(line.text), .bracketed = CharSet("[(").any(line.text)};
  const std::vector<int>& numbers = columns.numbers;
  const int n = static_cast<int>(numbers.size());
  std::vector<bool> used(n + 2);
  int fitting = 0;
  for (const int number : numbers) {
    if (number < 0 || number > n + 1) continue;
    used[number] = true;
    ++fitting;
  }
  const auto distinct = std::count(used.begin(), used.end(), true);
  columns.is_permutation = n > 3 && distinct == n && !used[n + 1] && used[0] != used[n];
  // Three numbers may be a list of four that has lost one, or the space between two.
  const bool were_four = distinct == 3 || (kDigit.count(line.text) == 4 && holds(line.text, "1") &&
                                           holds(line.text, "2") && holds(line.text, "3"));
  columns.resembles =
      n > 3 ? fitting + 1 >= n && (columns.bracketed || distinct * 2 > n) : were_four;
  return columns;
}

}  // namespace

Block read_column_lists(Lines lines, bool alone) {
  std::vector<Columns> run;
  for (const Line& line : lines) {
    Columns columns = columns_of(line);
    const std::size_t n = columns.numbers.size();
    if (n < 3 || line.kind == Line::Kind::row ||
        (!run.empty() && (line.after_rule || n != run[0].numbers.size())))
      break;
    const bool plain = (columns.is_permutation && line.kind != Line::Kind::labels) ||
                       (line.text.starts_with('[') && columns.resembles);
    if (alone && !plain) break;
    run.push_back(std::move(columns));
  }
  const bool lists = std::ranges::any_of(run, &Columns::is_permutation) ||
                     (std::ranges::all_of(run, &Columns::resembles) &&
                      (run.size() < 2 || run[0].numbers.size() > 3));
  if (!lists) return {.rows = run.size()};

  Block block{.lines = run.size()};
  for (const Columns& columns : run) {
    const std::size_t line = lines[block.boards.size()].number;
    const int least = std::ranges::min(columns.numbers);
    if (least < 0)
      return {.fault_line = line, .fault = "a list of columns holds only whole numbers"};
    const int n = static_cast<int>(columns.numbers.size());
    TextBoard& board = block.boards.emplace_back(TextBoard{&kNQueens, {n, 1}, {}, line});
    for (int row = 0; row < n; ++row)
      board.pieces.push_back({row, columns.numbers[row] - (least > 0 ? 1 : 0)});
  }
  return block;
}

}  // namespace truce
