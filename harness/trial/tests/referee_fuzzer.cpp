#include "harness/trial/referee.hpp"
#include "verifier/tests/fuzzing.hpp"

/// The first byte chooses the task, and the rest is what a worker sends once it has started.
void truce::fuzz(const std::string& bytes) {
  static const auto small = std::make_shared<Puzzles>(4, std::vector<std::uint8_t>(2 * 16));
  static const auto large = std::make_shared<Puzzles>(9, std::vector<std::uint8_t>(2 * 81));
  static const std::array<Task, 7> tasks = {{{&kPeaceable, Goal::best, {4, 2}},
                                             {&kPeaceable, Goal::best, {5, 3, true}},
                                             {&kNQueens, Goal::all, {4, 1}},
                                             {&kNQueens, Goal::count, {4, 1}},
                                             {&kSudoku, Goal::best, {4, 4}, 0, small},
                                             {&kSudoku, Goal::count, {4, 4}, 2, small},
                                             {&kSudoku, Goal::all, {9, 9}, 2, large}}};
  const auto choice = static_cast<unsigned char>(bytes.c_str()[0]);
  const Assignment assignment{.task = tasks[choice % tasks.size()],
                              .record = 2,
                              .budget_s = 1,
                              .drops_late_boards = choice > 127};
  const Listener listener;
  Referee referee(assignment, listener);

  double time = 0;
  std::string started(sizeof(protocol::FrameHeader) + sizeof(pid_t), 0);
  started[offsetof(protocol::FrameHeader, bytes)] = sizeof(pid_t);
  referee.receive(started, time);
  constexpr std::size_t kOddPacket = 37;
  for (std::size_t at = 1; at < bytes.size(); at += kOddPacket) {
    referee.receive(std::string_view(bytes).substr(at, kOddPacket), time += 0.1);
  }
  const Outcome outcome = referee.conclude({}, {time, time}, "");

  // Whatever was sent, a value is earned by a board that verifies.
  const Task& task = assignment.task;
  if (task.seeks_one_board() && outcome.trial.value != 0 &&
      outcome.trial.value != task.problem->check(task.shape, outcome.board, {}).value) {
    std::abort();
  }
}
