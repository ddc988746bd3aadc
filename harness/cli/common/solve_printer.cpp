#include "harness/cli/common/solve_printer.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "support/format.hpp"

namespace truce {
namespace {

constexpr std::string_view kNoSolution = "no solution (the solver's claim)\n";

/// Prints only the best board, under its value.
class BestPrinter final : public AnswerPrinter {
 public:
  using AnswerPrinter::AnswerPrinter;

 private:
  void put_board(BoardView board, std::int64_t value) override {
    best_.assign(board.begin(), board.end());
    value_ = value;
  }

  void put_answer(std::int64_t value) override {
    out_ += fmt::format("n = {}, value {}", task_.shape.n, value);
    if (known_ != nullptr)
      out_ += fmt::format(" ({} {})", known_->yardstick(), known_->record.value_or(0));
    out_ += '\n';
    task_.problem->print(task_.shape, std::exchange(best_, {}), out_);
  }

  void put_unfinished() override {
    if (!best_.empty()) put_answer(value_);
  }

  Board best_;
  std::int64_t value_ = 0;
};

/// Prints a solution for each case.
class SolutionPrinter : public AnswerPrinter {
 public:
  using AnswerPrinter::AnswerPrinter;

 protected:
  void put_board(BoardView board, std::int64_t /*value*/) override {
    task_.problem->print(task_.shape, board, out_);
  }

  void put_answer(std::int64_t solutions) override {
    if (solutions == 0) out_ += kNoSolution;
  }
};

/// Prints every solution. A blank line follows each grid of queens, or each puzzle's list.
class ListPrinter final : public SolutionPrinter {
 public:
  using SolutionPrinter::SolutionPrinter;

  bool is_complete(bool out_of_time) const override {
    return !out_of_time && SolutionPrinter::is_complete(out_of_time);
  }

  std::string summary(const Trial& trial, bool out_of_time) const override {
    return fmt::format("{}, each verified and all different; {}", counted(trial.value, "solution"),
                       why_it_ends(trial, out_of_time));
  }

 private:
  std::string_view why_it_ends(const Trial& trial, bool out_of_time) const {
    if (out_of_time) return "the budget ended the list";
    if (task_.max_solutions != 0 && std::cmp_greater_equal(trial.value, task_.max_solutions)) {
      return "--max-solutions may have ended the list";
    }
    return known_ != nullptr ? "that is the published count"
                             : "that there are no more is the solver's claim";
  }

  void put_board(BoardView board, std::int64_t value) override {
    SolutionPrinter::put_board(board, value);
    if (!task_.has_clues()) out_ += '\n';
  }

  void put_separator() override {
    if (task_.cases() > 1) out_ += '\n';
  }
};

/// Prints a count for each case, and beside that of a puzzle one of its solutions.
class CountPrinter final : public AnswerPrinter {
 public:
  using AnswerPrinter::AnswerPrinter;

  std::string summary(const Trial& /*trial*/, bool /*out_of_time*/) const override {
    return "counts are the solver's claim, and any board shown is verified";
  }

 private:
  void put_board(BoardView board, std::int64_t /*value*/) override {
    if (task_.has_clues()) task_.problem->print(task_.shape, board, example_);
  }

  void put_answer(std::int64_t count) override {
    const bool capped = count > 0 && std::cmp_equal(count, task_.max_solutions);
    out_ += fmt::format("{}{} ", count, capped ? "+" : "");
    if (task_.has_clues() && count == 0) {
      out_ += kNoSolution;
    } else if (!example_.empty()) {
      out_ += example_;
    } else if (known_ != nullptr && known_->record == count) {
      out_ += "(the solver's claim, which matches the published count)\n";
    } else {
      out_ += "(the solver's claim)\n";
    }
  }

  void put_separator() override { example_.clear(); }

  std::string example_;
};

}  // namespace

std::unique_ptr<AnswerPrinter> AnswerPrinter::of(const Task& task, const Instance* known) {
  switch (task.kind()) {
    case TaskKind::optimise:
      return std::make_unique<BestPrinter>(task, known);
    case TaskKind::solve:
      return std::make_unique<SolutionPrinter>(task, known);
    case TaskKind::list:
      return std::make_unique<ListPrinter>(task, known);
    case TaskKind::count:
      break;
  }
  return std::make_unique<CountPrinter>(task, known);
}

AnswerPrinter::AnswerPrinter(const Task& task, const Instance* known)
    : task_(task), known_(known), batch_(isatty(STDOUT_FILENO) != 0 ? 0 : 1 << 16) {}

Listener AnswerPrinter::listener() {
  return {.on_board =
              [this](std::size_t /*index*/, BoardView board, std::int64_t value) {
                has_heard_ = true;
                put_board(board, value);
                flush_beyond(batch_);
              },
          .on_case =
              [this](std::size_t /*index*/, std::optional<std::int64_t> value) {
                has_heard_ = true;
                if (value) {
                  ++answered_;
                  put_answer(*value);
                } else {
                  out_ += "no answer\n";
                }
                put_separator();
                flush_beyond(batch_);
              }};
}

void AnswerPrinter::finish() {
  put_unfinished();
  flush_beyond(0);
}

std::string AnswerPrinter::summary(const Trial& trial, bool /*out_of_time*/) const {
  if (!task_.has_clues()) return trial.value > 0 ? "verified" : "no board to verify";
  return fmt::format("answered {} of {}", answered_, counted(task_.cases(), "puzzle"));
}

void AnswerPrinter::flush_beyond(std::size_t bytes) {
  if (out_.size() > bytes) std::cout << std::exchange(out_, {}) << std::flush;
}

}  // namespace truce
