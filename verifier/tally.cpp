#include "verifier/tally.hpp"

#include <fmt/core.h>

namespace truce {
namespace {

/// Keeps sums of claimed counts far from overflow.
constexpr std::int64_t kLargestTotal = std::int64_t{1} << 62;

}  // namespace

Tally::Tally(const Task& task, std::optional<std::int64_t> known)
    : task_(task), cases_(task.cases()), known_(known), numbers_(0, Hash{this}, Equal{this}) {
  numbers_.max_load_factor(0.8F);
}

void Tally::reject(Verdict verdict) {
  if (!verdict_.valid()) return;
  verdict_ = std::move(verdict);
  if (task_.puzzles && has_open_case()) {
    verdict_.fault = fmt::format("puzzle {}: {}", case_ + 1, verdict_.fault);
  }
}

std::optional<std::int64_t> Tally::check(BoardView board) {
  Verdict verdict = has_open_case() ? task_.problem->check(task_.shape, board, task_.clues(case_))
                                    : Verdict{0, "a board came after solve had returned"};
  if (verdict.valid()) return verdict.value;
  reject(std::move(verdict));
  return std::nullopt;
}

bool Tally::add(BoardView board) {
  const std::optional<std::int64_t> value = check(board);
  if (!value) return false;
  const bool first = !std::exchange(case_has_board_, true);
  if (task_.goal == Goal::count) return first;
  answered_ = true;
  if (task_.goal == Goal::all) return list(board);
  if (!first && *value <= case_value_) return false;
  case_value_ = *value;
  return true;
}

bool Tally::list(BoardView board) {
  task_.problem->notation.write(task_.shape, board, line_);
  listed_ += line_;
  const auto [earlier, is_new] = numbers_.insert(numbers_.size());
  if (!is_new) {
    listed_.resize(listed_.size() - line_.size());
    reject({0, fmt::format("board {} repeats board {}", case_value_ + 1, *earlier + 1)});
  } else if (task_.max_solutions != 0 && numbers_.size() > task_.max_solutions) {
    reject({0, fmt::format("more than the {} boards asked for", task_.max_solutions)});
  } else if (++case_value_; known_ && value() > *known_) {
    reject({0, fmt::format("more than the {} boards that there are", *known_)});
  }
  return verdict_.valid();
}

std::optional<std::int64_t> Tally::close_case(const Claims& claims) {
  bool answered = case_has_board_ || claims.exhausted;
  if (task_.goal == Goal::count) {
    answered = claims.count.has_value();
    const std::int64_t count = claims.count.value_or(0);
    const bool capped = task_.max_solutions != 0;
    if (count < 0 || count > kLargestTotal - closed_value_ ||
        (capped && std::cmp_greater(count, task_.max_solutions))) {
      reject({0, fmt::format("the solver's count of {} is out of range", count)});
    } else if (answered && count == 0 && case_has_board_) {
      reject({0, "the solver counts no solution, yet submitted one"});
    } else {
      case_value_ = count;
    }
  }
  answered_ |= answered;
  exhausted_cases_ += task_.goal == Goal::count ? answered : claims.exhausted;
  unsolvable_cases_ += claims.exhausted && !case_has_board_;

  const std::int64_t value = std::exchange(case_value_, 0);
  closed_value_ += value;
  case_has_board_ = false;
  listed_.clear();
  if (!numbers_.empty()) numbers_.clear();
  ++case_;
  return answered ? std::optional(value) : std::nullopt;
}

void Tally::close(bool out_of_time) {
  if (!known_ || !answered_ || task_.problem->has_better_and_worse_boards()) return;
  const std::int64_t missing = *known_ - value();
  // A list cut short by the clock earns its share. One that is said to be whole must be.
  const bool said_whole = exhausted_cases_ == cases_ || !out_of_time;

  if (task_.goal == Goal::best) {
    if (unsolvable_cases_ > static_cast<std::int64_t>(cases_) - *known_) {
      reject({0, fmt::format("the solver claims no solution for {} of {} tasks, but {} have one",
                             unsolvable_cases_, cases_, *known_)});
    }
  } else if (task_.goal == Goal::count) {
    if (missing < 0 || (missing > 0 && said_whole)) {
      reject({0, fmt::format("the solver counts {}, but there are {}", value(), *known_)});
    }
  } else if (missing > 0 && said_whole) {
    reject({0, fmt::format("{} of {} boards: {} {} missing", value(), *known_, missing,
                           missing == 1 ? "is" : "are")});
  }
}

}  // namespace truce
