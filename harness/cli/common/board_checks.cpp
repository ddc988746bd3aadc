#include "harness/cli/common/board_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "instances/catalogue.hpp"
#include "reports/views/html/board_picture.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "verifier/formats/board_reader.hpp"
#include "verifier/formats/grid_writer.hpp"

namespace truce {
namespace {

constexpr std::size_t kChoicesShown = 10;

/// A board after its check.
struct CheckedBoard {
  Task task;
  Verdict verdict;
  std::string detail;
  const Instance* known = nullptr;  ///< only if it has a record
};

std::string worth(const CheckedBoard& board) {
  const auto& [task, verdict, detail, known] = board;
  if (!verdict.valid()) return "INVALID";
  if (!task.problem->has_better_and_worse_boards()) return "valid";
  if (known == nullptr) return fmt::format("valid, value {}, no record to compare", verdict.value);
  const char* above = known->is_optimal() ? ", a CONTRADICTION of a proof" : ", ABOVE THE RECORD";
  return fmt::format("valid, value {}, {} {}, ratio {}{}", verdict.value, known->yardstick(),
                     known->record.value_or(0), ratio_text(known->ratio(verdict.value)),
                     verdict.value > known->record ? above : "");
}

void write_checked(JsonWriter& json, const CheckedBoard& board) {
  const auto& [task, verdict, detail, known] = board;
  json.field("n", task.shape.n);
  json.field("kinds", task.shape.kinds);
  json.field("torus", task.shape.torus);
  json.field("valid", verdict.valid());
  json.field("value", verdict.value);
  json.field("record", known ? known->record : std::nullopt);
  json.field("record_ratio", known && verdict.valid() ? known->ratio(verdict.value) : std::nullopt);
  json.field("detail", detail);
}

/// Checks a board, after dropping any surplus queens from it if `trim` is set.
CheckedBoard check_board(const Task& task, TextBoard& board, Clues clues, bool trim) {
  const Problem& problem = *task.problem;
  Verdict verdict = problem.check(task.shape, board.pieces, clues);
  std::string detail = verdict.fault;
  if (verdict.only_unequal && trim) {
    const std::size_t before = board.pieces.size();
    trim_armies(task.shape, board.pieces);
    verdict = problem.check(task.shape, board.pieces, clues);
    detail = "dropped " + counted(before - board.pieces.size(), "surplus queen");
  } else if (verdict.only_unequal) {
    const bool one_army = std::ranges::all_of(
        board.pieces, [&](const Piece& queen) { return queen.kind == board.pieces[0].kind; });
    detail += one_army && std::ssize(board.pieces) == task.shape.n
                  ? "; for N-Queens, give --problem nqueens"
                  : "; --trim drops the surplus and scores the rest";
  }
  if (!verdict.valid() && board.symbols.size() > 1 && !problem.symbols.starts_with(board.symbols)) {
    detail += fmt::format(" (the armies are, in order, {})", fmt::join(board.symbols, ", "));
  }
  return {task, std::move(verdict), std::move(detail)};
}

}  // namespace

void BoardChecks::add_file(const std::filesystem::path& path) {
  const std::size_t before = boards_.size();
  try {
    add_boards(read_text(path));
  } catch (const InputError& error) {
    if (flags_.paths.size() <= 1 || flags_.shows_boards()) throw;
    tell_user(fmt::format("truce: {}", error.what()));
    boards_.resize(before);
    all_read_ = false;
  }
}

void BoardChecks::add_boards(const Text& text) {
  if (flags_.chooses_trials()) {
    throw InputError(text.source + " is no saved result: choose among its boards with --board");
  }
  const Reading reading = read_boards(text, *flags_.problem, [&](TextBoard board) {
    board.shape = shape_for(text.source, board);
    add_board({text.source}, std::move(board));
  });
  if (reading.boards == 0) {
    throw InputError(text.source +
                     ": no board found: expected a grid, JSON or, with --problem nqueens, the "
                     "column of each row's queen on one line");
  }
  const auto write = [&](JsonWriter& json) {
    json.field("file", text.source);
    json.field("boards", reading.boards);
    json.key("passed_over").array(reading.passed_over, [&](const Range& lines) {
      json.tuple(lines.first, lines.last);
    });
  };
  files_.push_back(flags_.json
                       ? json_line(write)
                       : fmt::format("{}: {}\n", printable(text.source), reading.summary("board")));
}

bool BoardChecks::is_chosen(const Plan& plan, const Place& place) const {
  const auto allows = [](const auto& flag, const auto& value) { return !flag || *flag == value; };
  const Instance& instance = plan.instance(place);
  const Shape& shape = instance.task.shape;
  return allows(flags_.n, shape.n) && allows(flags_.armies, shape.kinds) &&
         (shape.torus || !flags_.torus) && allows(flags_.instance, instance.id) &&
         allows(flags_.plugin, plan.entrants[place.entrant].label) &&
         allows(flags_.seed, plan.seed(place)) && allows(flags_.budget, plan.budget(place));
}

void BoardChecks::add_result(const Result& result) {
  const Plan& plan = result.plan;
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const SavedTrial* trial = result.find(index);
    const Place place = plan.place_of(index);
    if (trial == nullptr || !is_chosen(plan, place)) continue;
    const Task& task = plan.instance(place).task;
    Origin origin{result.journals[trial->journal].path.native(),
                  fmt::format("{}, seed {}, {}", printable(plan.entrants[place.entrant].label),
                              plan.seed(place), budget_text(plan.budget(place))),
                  &plan.instance(place)};
    const Evidence evidence = result.read_evidence(*trial);
    if (!evidence.board.empty() || (task.seeks_one_board() && trial->status == Status::ok)) {
      add_board(origin, {task.problem, task.shape, evidence.board, trial->line});
    }
    for_each_answer(task, evidence.answers, [&](std::size_t which, BoardView board) {
      origin.clues = task.clues(which);
      add_board(origin, {task.problem, task.shape, {board.begin(), board.end()}, trial->line});
      return true;
    });
  }
}

ExitCode BoardChecks::conclude() const {
  if (flags_.shows_boards() && found_ == 0) throw InputError("no saved board fits these flags");
  if (flags_.board > found_) throw InputError(fmt::format("--board: there are only {}", found_));
  if (flags_.svg && !flags_.board && found_ > 1) {
    throw InputError(fmt::format(
        "--svg draws one board of these {}: choose it with --board NUMBER or, in a result, with "
        "--n, --plugin or --seed\n{}{}",
        found_, fmt::join(choices_, "\n"), found_ > choices_.size() ? "\n  ..." : ""));
  }
  if (!all_read_) return ExitCode::bad_input;
  return all_valid_ ? ExitCode::success : ExitCode::failure;
}

/// Fills in what the text left open, and refuses what the flags contradict.
Shape BoardChecks::shape_for(const std::string& file, const TextBoard& board) const {
  Task task{board.problem, Goal::best, board.shape};
  Shape& shape = task.shape;
  shape.torus |= flags_.torus;
  if (shape.n == 0 && !flags_.n) throw InputError(file, board.line, "no \"n\": give it, or --n");
  if (shape.n == 0) shape.n = flags_.n.value_or(0);
  if (shape.n != flags_.n.value_or(shape.n)) {
    throw InputError(file, board.line,
                     fmt::format("this board has n = {}, which is not that of --n", shape.n));
  }
  if (shape.kinds == 0) shape.kinds = task.problem->kinds(shape.n);
  shape.kinds = flags_.armies.value_or(shape.kinds);
  if (const std::string objection = task.objection(); !objection.empty()) {
    throw InputError(file, board.line, objection);
  }
  return shape;
}

void BoardChecks::add_board(const Origin& origin, TextBoard board) {
  const Task task{board.problem, Goal::best, board.shape};
  const Problem& problem = *task.problem;
  ++found_;
  if (found_ != flags_.board.value_or(found_)) return;
  const std::string place = origin.instance != nullptr
                                ? origin.trial
                                : fmt::format("{}:{}", printable(origin.file), board.line);
  if (flags_.svg && !flags_.board && found_ <= kChoicesShown) {
    choices_.push_back(fmt::format("  {}. {}: {}", found_, place, shape_text(task)));
  }
  if (flags_.svg && !drawing_.empty()) return;

  CheckedBoard checked = check_board(task, board, origin.clues, flags_.trim);
  const Verdict& verdict = checked.verdict;
  all_valid_ &= verdict.valid();
  if (problem.has_better_and_worse_boards()) {
    const Instance* known = origin.instance != nullptr ? origin.instance : find_record(task);
    if (known != nullptr && known->record) checked.known = known;
  }

  if (flags_.svg) drawing_ = board_svg(problem, task.shape, board.pieces, verdict.culprits);
  if (flags_.grid) {
    if (!drawing_.empty()) drawing_ += '\n';
    const std::string remark = worth(checked) + (origin.instance != nullptr ? "; " + place : "");
    write_board(task, board.pieces, remark, drawing_);
  }
  if (flags_.json) {
    boards_.push_back(json_line([&](JsonWriter& json) {
      write_checked(json, checked);
      json.field("file", origin.file);
      json.field("line", board.line);
    }));
    return;
  }

  std::string& text =
      boards_.emplace_back(fmt::format("{}: {}: {}", place, shape_text(task), worth(checked)));
  if (!checked.detail.empty()) text += (verdict.valid() ? "; " : ": ") + checked.detail;
  text += '\n';
  if (verdict.valid()) return;
  board.symbols += problem.symbols.substr(std::min(board.symbols.size(), problem.symbols.size()));
  text += draw_fault(task.shape, board.pieces, board.symbols, verdict.culprits);
}

}  // namespace truce
