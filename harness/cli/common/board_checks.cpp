#include "harness/cli/common/board_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "instances/catalogue.hpp"
#include "reports/views/html/board_picture.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "verifier/formats/grid.hpp"
#include "verifier/formats/json_boards.hpp"

namespace truce {
namespace {

std::string worth(const Problem& problem, const Verdict& verdict, const Instance* known) {
  if (!verdict.valid()) return "INVALID";
  if (!problem.has_better_and_worse_boards()) return "valid";
  if (known == nullptr) return fmt::format("valid, value {}, no record to compare", verdict.value);
  const char* above = known->is_optimal() ? ", a CONTRADICTION of a proof" : ", ABOVE THE RECORD";
  return fmt::format("valid, value {}, {} {}, ratio {}{}", verdict.value, known->yardstick(),
                     known->record.value_or(0), ratio_text(known->ratio(verdict.value)),
                     verdict.value > known->record.value_or(0) ? above : "");
}

std::string board_json(const Text& text, const TextBoard& board, const Shape& shape,
                       const Verdict& verdict, const std::string& detail, const Instance* known) {
  return json_line([&](JsonWriter& json) {
    json.field("n", shape.n);
    json.field("kinds", shape.kinds);
    json.field("valid", verdict.valid());
    json.field("value", verdict.value);
    json.field("record", known ? known->record : std::nullopt);
    json.field("record_ratio",
               known && verdict.valid() ? known->ratio(verdict.value) : std::nullopt);
    json.field("detail", detail);
    json.field("file", text.source);
    json.field("line", board.line);
  });
}

}  // namespace

BoardChecks::BoardChecks(const VerifyFlags& flags) : flags_(flags), problem_(*flags.problem) {}

void BoardChecks::add_file(const std::filesystem::path& path) {
  const std::size_t before = report_.size();
  try {
    add_boards(read_text(path));
  } catch (const InputError& error) {
    if (flags_.paths.size() <= 1 || flags_.svg) throw;
    fmt::print(stderr, "truce: {}\n", printable(error.what()));
    report_.resize(before);
    all_read_ = false;
  }
}

ExitCode BoardChecks::conclude() const {
  if (flags_.board > found_) throw InputError(fmt::format("--board: there are only {}", found_));
  if (flags_.svg && svg_.empty()) throw InputError("--svg draws a board from a file of boards");
  if (!all_read_) return ExitCode::bad_input;
  return all_valid_ ? ExitCode::success : ExitCode::failure;
}

void BoardChecks::add_boards(const Text& text) {
  const std::size_t before = found_;
  const auto take = [&](TextBoard board) {
    ++found_;
    if (found_ == flags_.board.value_or(found_)) add_board(text, std::move(board));
  };
  (looks_like_json(text) ? read_json_boards : problem_.read_boards)(text, take);
  if (found_ != before) return;
  throw InputError(text.source +
                   ": no board found: expected JSON, or lines that hold only squares");
}

/// Fills in what the text left open, and refuses what the flags contradict.
Task BoardChecks::task_for(const Text& text, const TextBoard& board) const {
  Task task{&problem_, Goal::best, board.shape};
  Shape& shape = task.shape;
  shape.torus |= flags_.torus;
  if (shape.n == 0 && !flags_.n)
    throw InputError(text.source, board.line, "no \"n\": give it, or --n");
  if (shape.n == 0) shape.n = flags_.n.value_or(0);
  if (shape.n != flags_.n.value_or(shape.n)) {
    throw InputError(text.source, board.line,
                     fmt::format("this board has n = {}, which is not that of --n", shape.n));
  }
  if (shape.kinds == 0) shape.kinds = problem_.kinds(shape.n);
  shape.kinds = flags_.armies.value_or(shape.kinds);
  if (const std::string objection = task.objection(); !objection.empty()) {
    throw InputError(text.source, board.line, objection);
  }
  return task;
}

void BoardChecks::add_board(const Text& text, TextBoard board) {
  const Task task = task_for(text, board);
  const Shape& shape = task.shape;
  Verdict verdict = problem_.check(shape, board.pieces, {});
  std::string detail = verdict.fault;
  if (verdict.only_unequal && flags_.trim) {
    const std::size_t before = board.pieces.size();
    trim_armies(shape, board.pieces);
    verdict = problem_.check(shape, board.pieces, {});
    detail = "dropped " + counted(before - board.pieces.size(), "surplus queen");
  } else if (verdict.only_unequal) {
    detail += board.symbols == "Q?" ? "; for N-Queens, give --problem nqueens"
                                    : "; --trim drops the surplus and scores the rest";
  }
  if (!verdict.valid() && !problem_.symbols.starts_with(board.symbols) &&
      !board.symbols.ends_with('?')) {
    detail += fmt::format(" (the armies are, in order, {})", fmt::join(board.symbols, ", "));
  }
  all_valid_ &= verdict.valid();

  if (flags_.svg) {
    if (!svg_.empty()) throw InputError("--svg draws one board: choose it with --board NUMBER");
    svg_ = board_svg(problem_, shape, board.pieces, verdict.culprits);
  }
  const Instance* known = problem_.has_better_and_worse_boards() ? find_record(task) : nullptr;
  if (flags_.json) {
    report_.push_back(board_json(text, board, shape, verdict, detail, known));
    return;
  }

  report_.emplace_back() = fmt::format(
      "{}:{}: n = {}{}{}: {}{}\n", printable(text.source), board.line, shape.n,
      shape.kinds == problem_.kinds(shape.n) ? "" : fmt::format(", {} armies", shape.kinds),
      shape.torus ? ", torus" : "", worth(problem_, verdict, known),
      detail.empty() ? "" : (verdict.valid() ? "; " : ": ") + detail);
  if (verdict.valid()) return;
  board.symbols += problem_.symbols.substr(std::min(board.symbols.size(), problem_.symbols.size()));
  report_.back() += draw_fault(shape, board.pieces, board.symbols, verdict.culprits);
}

}  // namespace truce
