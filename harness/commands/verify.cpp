// `truce verify`.
#include <fmt/format.h>

#include <iostream>

#include "harness/commands/planning.hpp"
#include "instances/catalogue.hpp"
#include "reports/audit.hpp"
#include "reports/html/board_picture.hpp"
#include "reports/journal_format.hpp"
#include "reports/json.hpp"
#include "reports/views.hpp"
#include "verifier/grid.hpp"
#include "verifier/json_boards.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

/// Gathers its output, so that nothing is printed of a file that turns out to be damaged.
class Verification {
 public:
  explicit Verification(const VerifyFlags& flags)
      : flags_(flags),
        problem_(problem_from(flags)),
        n_(whole_flag("--n", flags.n, 1, kMaxN)),
        armies_(whole_flag("--armies", flags.armies, 1, kMaxN)),
        only_(whole_flag("--board", flags.board, 1, SIZE_MAX)) {}

  /// One unreadable file does not keep the others from being checked.
  void add_file(const fs::path& path) {
    const std::size_t text_before = text_.size();
    const std::size_t boards_before = boards_.size();
    try {
      add_boards(read_text(path));
    } catch (const InputError& error) {
      if (flags_.paths.size() <= 1 || flags_.svg) throw;
      fmt::print(stderr, "truce: {}\n", printable(error.what()));
      text_.resize(text_before);
      boards_.resize(boards_before);
      all_read_ = false;
    }
  }

  void add_result(const Result& result) {
    const std::vector<std::string> findings = audit(result);
    const std::vector<Series> all = summarise(result);
    sound_ &= findings.empty() && !result.has_failure() && result.shortfall().empty();

    Json runs = Json::array();
    for (const Series& series : findings.empty() ? std::span(all) : std::span<const Series>()) {
      for (const Run& run : series.runs) {
        runs.push_back({{"plugin", series.label},
                        {"seed", result.plan.seed(run.place)},
                        {"budget_s", series.budget_s()},
                        {"official", series.is_official(run)},
                        {"status", name_of(run.status)},
                        {"mean_record_ratio", or_null(run.score)}});
      }
    }
    results_.push_back({{"directory", result.folder.string()},
                        {"intact", findings.empty()},
                        {"findings", findings},
                        {"runs", runs}});

    for (const std::string& finding : findings) text_ += printable(finding) + '\n';
    if (findings.empty()) text_ += terminal_report(all);
    text_ += printable(result.folder.native());
    text_ += findings.empty() ? ": every saved board is valid and earns its value\n"
                              : ": this result does not hold, and has no score\n";
  }

  ExitCode finish() const {
    if (only_ > found_) throw InputError(fmt::format("--board: there are only {}", found_));
    if (flags_.svg && svg_.empty()) throw InputError("--svg draws a board from a file of boards");
    const bool svg_to_output = flags_.svg == "";
    if (flags_.svg && !svg_to_output) write_file(*flags_.svg, svg_);
    if (svg_to_output) std::cout << svg_;

    std::ostream& out = svg_to_output ? std::cerr : std::cout;
    if (flags_.json) {
      out << open_object({{"schema", kSchema}, {"results", results_}}) << R"(,"boards":[)"
          << boards_ << "]}\n";
    } else {
      out << text_;
    }
    if (!all_read_) return ExitCode::bad_input;
    return sound_ ? ExitCode::success : ExitCode::failure;
  }

 private:
  void add_boards(const Text& text) {
    const std::size_t before = found_;
    const auto take = [&](TextBoard board) {
      ++found_;
      if (found_ == only_.value_or(found_)) add_board(text, std::move(board));
    };
    (looks_like_json(text) ? read_json_boards : problem_.read_boards)(text, take);
    if (found_ == before) throw InputError(text.source + ": no board found");
  }

  /// Fills in what the text left open, and refuses what the flags contradict.
  Task task_for(const Text& text, const TextBoard& board) const {
    Task task{&problem_, Goal::best, board.shape};
    Shape& shape = task.shape;
    shape.torus |= flags_.torus;
    if (shape.n == 0 && !n_) throw InputError(text.source, board.line, "no \"n\": give it, or --n");
    if (shape.n == 0) shape.n = n_.value_or(0);
    if (shape.n != n_.value_or(shape.n)) {
      throw InputError(text.source, board.line,
                       fmt::format("this board has n = {}, which is not that of --n", shape.n));
    }
    if (shape.kinds == 0) shape.kinds = problem_.kinds(shape.n);
    shape.kinds = armies_.value_or(shape.kinds);
    if (const std::string objection = task.objection(); !objection.empty()) {
      throw InputError(text.source, board.line, objection);
    }
    return task;
  }

  void add_board(const Text& text, TextBoard board) {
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
    sound_ &= verdict.valid();

    if (flags_.svg) {
      if (!svg_.empty()) throw InputError("--svg draws one board: choose it with --board NUMBER");
      svg_ = board_svg(problem_, shape, board.pieces, verdict.culprits);
    }
    const Instance* known = problem_.has_better_and_worse_boards() ? find_record(task) : nullptr;
    if (flags_.json) return add_json(text, board, shape, verdict, detail, known);

    text_ += fmt::format(
        "{}:{}: n = {}{}{}: {}{}\n", printable(text.source), board.line, shape.n,
        shape.kinds == problem_.kinds(shape.n) ? "" : fmt::format(", {} armies", shape.kinds),
        shape.torus ? ", torus" : "", worth(verdict, known),
        detail.empty() ? "" : (verdict.valid() ? "; " : ": ") + detail);
    if (verdict.valid()) return;
    board.symbols +=
        problem_.symbols.substr(std::min(board.symbols.size(), problem_.symbols.size()));
    text_ += draw_fault(shape, board.pieces, board.symbols, verdict.culprits);
  }

  std::string worth(const Verdict& verdict, const Instance* known) const {
    if (!verdict.valid()) return "INVALID";
    if (!problem_.has_better_and_worse_boards()) return "valid";
    if (known == nullptr)
      return fmt::format("valid, value {}, no record to compare", verdict.value);
    const char* above = known->is_optimal() ? ", a CONTRADICTION of a proof" : ", ABOVE THE RECORD";
    return fmt::format("valid, value {}, {} {}, ratio {}{}", verdict.value, known->yardstick(),
                       known->record, ratio_text(known->ratio(verdict.value)),
                       verdict.value > known->record ? above : "");
  }

  void add_json(const Text& text, const TextBoard& board, const Shape& shape,
                const Verdict& verdict, const std::string& detail, const Instance* known) {
    if (!boards_.empty()) boards_ += ",\n";
    boards_ += json_text(
        {{"n", shape.n},
         {"kinds", shape.kinds},
         {"valid", verdict.valid()},
         {"value", verdict.value},
         {"record", known ? Json(known->record) : Json()},
         {"record_ratio", known && verdict.valid() ? Json(known->ratio(verdict.value)) : Json()},
         {"detail", detail},
         {"file", text.source},
         {"line", board.line}});
  }

  const VerifyFlags& flags_;
  const Problem& problem_;
  std::optional<int> n_;
  std::optional<int> armies_;
  std::optional<std::size_t> only_;

  std::size_t found_ = 0;
  bool all_read_ = true;
  bool sound_ = true;
  std::string text_;
  std::string boards_;
  Json results_ = Json::array();
  std::string svg_;
};

}  // namespace

ExitCode verify_command(const VerifyFlags& flags) {
  if (flags.paths.empty() && isatty(STDIN_FILENO) != 0) {
    throw InputError("name a file of boards or a saved result, or - for standard input");
  }
  Verification verification(flags);
  std::vector<std::string> results;
  for (const fs::path path : flags.paths.empty() ? std::vector<std::string>{"-"} : flags.paths) {
    if (Result::is_named_by(path)) {
      results.push_back(path);
    } else {
      verification.add_file(path);
    }
  }
  for (const Result& result : Result::load_merged(results, Result::Edits::mark))
    verification.add_result(result);
  return verification.finish();
}

}  // namespace truce
