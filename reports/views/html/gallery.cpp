#include "reports/views/html/gallery.hpp"

#include <algorithm>
#include <set>

#include "reports/views/html/board_picture.hpp"
#include "reports/views/summaries.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

constexpr std::size_t kMostInstances = 120;
constexpr std::size_t kMostListed = 100;
constexpr std::size_t kMostPuzzles = 12;
constexpr int kLargestDrawn = 1024;

/// The same for a board and all its turns and reflections.
std::string symmetry_class(const Task& task, BoardView view) {
  Board board(view.begin(), view.end());
  std::set<std::string> images;
  for (int step = 0; step < 8; ++step) {
    for (Piece& piece : board) {
      if (step % 2 == 0) std::swap(piece.row, piece.col);
      if (step % 2 != 0) piece.col = task.shape.n - 1 - piece.col;
    }
    std::string line;
    task.problem->notation.write(task.shape, board, line);
    images.insert(line);
  }
  return *images.begin();
}

/// A numbered gallery of the first solutions, which keep their numbers when others are left out.
void add_list(Element parent, const Instance& instance, std::int64_t total,
              std::string_view answers, bool up_to_symmetry) {
  const Task& task = instance.task;
  const std::size_t most = task.has_clues() ? kMostPuzzles : kMostListed;
  const bool open = !up_to_symmetry && task.shape.n == 8;
  Element details = open ? parent.add("details", {{"open", ""}}) : parent.add("details");
  Element summary = details.add("summary");
  Element grid = details.add("div", {{"class", task.has_clues() ? "grid" : "grid small"}});

  std::set<std::string> classes;
  std::size_t number = 0;
  std::size_t shown = 0;
  bool capped = false;
  for_each_answer(task, answers, [&](std::size_t index, BoardView board) {
    ++number;
    if (!task.problem->check(task.shape, board, task.clues(index)).valid()) return false;
    if (up_to_symmetry && !classes.insert(symmetry_class(task, board)).second) return true;
    capped = shown == most;
    if (capped) return false;
    ++shown;
    Element figure = grid.add("figure");
    add_board_picture(figure, *task.problem, task.shape, board, {}, task.clues(index));
    figure.add("figcaption").text(std::to_string(task.has_clues() ? index + 1 : number));
    return true;
  });
  summary.text(fmt::format(
      "{}: {} {}", instance_title(instance), capped ? "the first" : "all",
      up_to_symmetry ? fmt::format("{} up to symmetry", shown)
                     : (capped ? fmt::format("{} of ", shown) : "") + counted(total, "solution")));
}

void add_best_board(Element grid, const Series& series, const Instance& instance,
                    const SavedTrial& trial) {
  Element figure = grid.add("figure");
  const Task& task = instance.task;
  if (task.shape.n <= kLargestDrawn) {
    add_board_picture(figure, *task.problem, task.shape, series.result->read_evidence(trial).board);
  } else {
    figure.add("p").text("Too large for this page; the journal has it.");
  }
  Element caption = figure.add("figcaption");
  caption.add("b").text(fmt::format("{}: {} of {}", instance_title(instance), trial.value,
                                    instance.record.value_or(0)));
  caption.add("small").text(series.label);
}

}  // namespace

void add_boards(Element parent, const std::vector<const Series*>& ranked) {
  const Element grid = parent.add("div", {{"class", "grid"}});
  const std::size_t instances = ranked.front()->cells.size();
  for (std::size_t i = 0; i < std::min(instances, kMostInstances); ++i) {
    const Series* finder = nullptr;
    const SavedTrial* best = nullptr;
    for (const Series* series : ranked) {
      for (const SavedTrial* trial : series->cells[i].trials) {
        if (trial->value <= (best ? best->value : 0)) continue;
        finder = series;
        best = trial;
      }
    }
    if (best == nullptr) continue;
    const Instance& instance = *finder->cells[i].instance;
    if (instance.task.seeks_one_board()) {
      add_best_board(grid, *finder, instance, *best);
      continue;
    }
    const std::string answers = finder->result->read_evidence(*best).answers;
    add_list(parent, instance, best->value, answers, false);
    if (!instance.task.has_clues()) add_list(parent, instance, best->value, answers, true);
  }
  if (instances > kMostInstances) {
    parent.add("p").text(fmt::format("Only the first {} instances are drawn.", kMostInstances));
  }
}

void add_wrong_board(Element parent, const Result& result, const SavedTrial& trial) {
  const Task& task = result.plan.instance(result.plan.place_of(trial.index)).task;
  if (trial.status != Status::wrong_answer || task.shape.n > kLargestDrawn) return;
  const Board board = result.read_evidence(trial).board;
  if (board.empty()) return;
  add_board_picture(parent.add("figure"), *task.problem, task.shape, board,
                    task.problem->check(task.shape, board, {}).culprits);
}

}  // namespace truce
