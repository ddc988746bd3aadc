// Chooses the command, and turns what it throws into a message and an exit code.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <iomanip>
#include <iostream>

#include "harness/cli/commands.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace truce {
namespace {

struct Subcommand {
  const char* name;
  ExitCode (*perform)(Arguments&);
  const char* summary;
  const char* example;
};

constexpr Subcommand kSubcommands[] = {
    {"run", run_command, "Score plugins; with no flags, officially",
     "run annealing four-blob --n 16,20-24 --budget 100ms"},
    {"sweep", sweep_command, "Try every n x budget x seed x option value",
     "sweep annealing ruin-recreate --budgets 1ms..10ms --seeds 5"},
    {"gate", gate_command, "Fail if a plugin is worse than its baseline",
     "gate annealing --baseline annealing --n 16-20"},
    {"verify", verify_command, "Check board files, or rescore a saved result",
     "verify board.txt --trim"},
    {"prove", prove_command, "Show that a record for two armies cannot be beaten", "prove 20"},
    {"report", report_command, "Merge and compare saved results, and write the HTML report",
     "report results/*/ --out comparison.html"},
    {"log", log_command, "Show the experiments in order, and which to keep", "log"},
    {"solve", solve_command, "Print verified answers rather than a score",
     "solve nqueens --n 8 --all"},
    {"list", list_command, "Show the plugins, their options and the suites", "list"},
    {"new", new_command, "Write a starter solver", "new my-solver --lang c"},
    {"check", check_command, "Test a plugin in a few seconds, and say what to mend",
     "check four-blob"},
};

void print_help(std::ostream& out) {
  out << "Scores solvers for peaceable queens, N-Queens and Sudoku.\n"
         "Usage: truce COMMAND [OPTIONS], or truce --version\n\n";
  for (const Subcommand& command : kSubcommands) {
    out << "  " << std::left << std::setw(8) << command.name << command.summary << '\n';
  }
  out << "\nExample:\n  truce run annealing\n\n"
         "`truce COMMAND --help` says more. Exit codes: 0 success; 1 a failed run, an invalid\n"
         "board or a regression; 2 bad usage or input; 3 the harness itself failed;\n"
         "4 an undecided gate.\n";
}

ExitCode dispatch(std::span<char*> words) {
  if (words.empty()) {
    print_help(std::cerr);
    return ExitCode::bad_input;
  }
  const std::string_view first = words[0];
  std::vector<std::string> names;
  for (const auto& [name, perform, summary, example] : kSubcommands) {
    if (names.emplace_back(name) != first) continue;
    Arguments arguments(name, summary, example, words);
    return perform(arguments);
  }
  if (first == "--help" || first == "-h") {
    print_help(std::cout);
  } else if (first == "--version") {
    std::cout << "truce " TRUCE_VERSION "\n";
  } else {
    throw InputError(unknown_name("command", first, names));
  }
  return ExitCode::success;
}

int complain(const std::exception& error, ExitCode code) {
  std::cerr << "truce: " << printable(error.what(), true) << '\n';
  // As a shell reports a process that a signal ended.
  return interrupting_signal() != 0 ? 128 + interrupting_signal() : static_cast<int>(code);
}

}  // namespace
}  // namespace truce

int main(int argc, char** argv) {
  using truce::ExitCode;
  // A closed standard descriptor must not pass to a file. Writing to standard output still fails.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) >= 0) continue;
    open("/dev/null", standard == STDERR_FILENO ? O_WRONLY : O_RDONLY);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a write past a file size limit then fails as on a full disk
  std::signal(SIGCHLD, SIG_DFL);
  try {
    const ExitCode code = truce::dispatch({argv + 1, argv + argc});
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return static_cast<int>(code);
  } catch (const truce::HelpShown&) {
    return 0;
  } catch (const truce::InputError& error) {
    return truce::complain(error, ExitCode::bad_input);
  } catch (const std::exception& error) {
    return truce::complain(error, ExitCode::harness_failed);
  }
}
