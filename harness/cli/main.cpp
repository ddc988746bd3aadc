// The command line: every flag, its help, and the exit codes.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "harness/cli/commands.hpp"
#include "support/interrupt.hpp"
#include "support/parse.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

using Maybe = std::optional<std::string>;

/// Values stay text here. Their commands parse them, so that all complaints read alike.
CLI::Option* value(CLI::App& command, const char* name, Maybe& text, const char* kind,
                   const char* help) {
  return command
      .add_option_function<std::string>(
          name, [&](const std::string& given) { text = given; }, help)
      ->type_name(kind);
}

CLI::Option* repeated(CLI::App& command, const char* name, std::vector<std::string>& texts,
                      const char* kind, const char* help) {
  return command.add_option(name, texts, help)->type_name(kind)->allow_extra_args(false);
}

void add_json(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print JSON instead of text");
}

void add_json(CLI::App& command, Format& format) {
  command.add_flag_callback("--json", [&] { format = Format::json; }, "Print JSON instead of text");
}

void add_csv(CLI::App& command, Format& format) {
  command
      .add_flag_callback(
          "--csv", [&] { format = Format::csv; },
          "Print a row for each plugin, instance and budget")
      ->excludes("--json");
}

void add_unconfined(CLI::App& command, WorkerFlags& flags) {
  command.add_flag(
      "--unconfined", flags.unconfined,
      "Run plugins with your own rights, for debuggers and sanitizers; never official");
}

void add_worker_flags(CLI::App& command, WorkerFlags& flags, const char* budget_names,
                      const char* budget_help) {
  value(command, budget_names, flags.budget, "TIME", budget_help);
  value(command, "--seed", flags.seed, "S", "The first seed (default 0)");
  repeated(command, "--option", flags.options, "KEY=VALUE",
           "For the plugins that declare it; a sweep also takes a,b,c or 0..63");
  value(command, "--threads", flags.threads, "T", "Cores for each trial (default 1)");
  value(command, "--memory", flags.memory, "MIB", "The memory cap of each trial (default 2048)");
  add_unconfined(command, flags);
}

void add_suite_flags(CLI::App& command, PlanFlags& flags) {
  value(command, "--suite", flags.suite, "NAME_OR_FILE", "The instances (default official)");
  value(command, "--n", flags.n, "LIST", "Only these sizes, such as 16,20-24");
  value(command, "--armies", flags.armies, "LIST", "Only these numbers of armies");
  value(command, "--instance", flags.instances, "LIST", "Only the instances with these ids");
}

void add_plan_flags(CLI::App& command, PlanFlags& flags, const char* budget_names,
                    const char* budget_help, const char* seeds_help) {
  add_suite_flags(command, flags);
  add_worker_flags(command, flags, budget_names, budget_help);
  command.get_option("--n")->envname("ZT_EVAL_INSTANCES");
  command.get_option("--budget")->envname("ZT_EVAL_PER_INSTANCE_SECONDS");
  command.get_option("--seed")->envname("ZT_EVAL_SEED");
  value(command, "--seeds", flags.seeds, "COUNT", seeds_help);
  value(command, "--jobs", flags.jobs, "J",
        "Trials at a time (default: one for each physical core)");
  command.add_flag("--stop-at-record", flags.stop_at_record,
                   "End each trial when it reaches the record");
  command.add_option("--note", flags.note, "A remark to save with the result");
  command.add_option("--out", flags.out, "Where results are saved (default results)")
      ->type_name("DIR");
  value(command, "--resume", flags.resume, "RESULT", "Run only what this result lacks");
  add_json(command, flags.format);
}

void add_plugins(CLI::App& command, PlanFlags& flags, bool just_one) {
  CLI::Option* plugins =
      command.add_option("PLUGIN", flags.plugins, "A name, a shared library or a .py file")
          ->type_name("");
  if (just_one) plugins->expected(1)->allow_extra_args(false)->required();
}

void add_cluster_flags(CLI::App& command, PlanFlags& flags) {
  CLI::Option* shard =
      value(command, "--shard", flags.shard, "I/N", "Run only share I of N, from 1");
  value(command, "--slurm", flags.slurm, "N", "Submit as a Slurm array of N tasks, and wait")
      ->excludes(shard);
  repeated(command, "--sbatch", flags.sbatch, "OPTION",
           "For sbatch, as in --sbatch=--time=2:00:00");
}

void add_shape_flags(CLI::App& command, ShapeFlags& flags, const char* n_help) {
  value(command, "--n", flags.n, "N", n_help);
  value(command, "--armies", flags.armies, "K", "The number of armies");
  command.add_flag("--torus", flags.torus, "Diagonals wrap round the edges");
}

void declare_run(CLI::App& command, PlanFlags& flags) {
  add_plugins(command, flags, false);
  add_plan_flags(command, flags, "--budget",
                 "For each instance: seconds, or as in 100ms (default 6)",
                 "How many seeds, each a run (default 1)");
  add_cluster_flags(command, flags);
}

void declare_sweep(CLI::App& command, PlanFlags& flags) {
  add_plugins(command, flags, false);
  add_plan_flags(command, flags, "--budgets,--budget",
                 "A list, or a range in steps of 3 and 10 (default 1ms..100ms)",
                 "How many seeds (default 20)");
  add_cluster_flags(command, flags);
  add_csv(command, flags.format);
  value(command, "--write-suite", flags.write_suite, "FILE",
        "Write a suite with the budget at which 95% of seeds hit each record");
}

void declare_gate(CLI::App& command, GateFlags& flags) {
  add_plugins(command, flags, true);
  command.add_option("--baseline", flags.baseline, "A plugin, a saved result or a baseline file")
      ->type_name("X")
      ->required();
  command.add_flag("--update", flags.update, "Write the baseline file instead of judging");
  const CLI::Validator share(
      [](const std::string& text) {
        const double number = std::strtod(text.c_str(), nullptr);
        return number >= 0 && number < 1 ? "" : "expected a share below 1, as in 0.05, not " + text;
      },
      "");
  const auto tolerance = [&](const char* name, double& number, const char* type, const char* what) {
    command.add_option(name, number, fmt::format("{} to let pass (default {:g})", what, number))
        ->type_name(type)
        ->check(share);
  };
  tolerance("--tolerance", flags.tolerances.ratio, "RATIO", "A loss of record ratio");
  tolerance("--time-tolerance", flags.tolerances.time, "SHARE", "A share of time");
  value(command, "--junit", flags.junit, "FILE", "Also write the JUnit XML here");
  value(command, "--markdown", flags.markdown, "FILE", "Also write the Markdown summary here");
  add_plan_flags(command, flags, "--budget", "For each instance (default 100ms, or the baseline's)",
                 "How many seeds (default 20, or the baseline's)");
}

void declare_verify(CLI::App& command, VerifyFlags& flags) {
  command
      .add_option("PATH", flags.paths, "A file of boards, a saved result, or - for standard input")
      ->type_name("");
  command.add_option("--problem", flags.problem, "peaceable (default), nqueens or sudoku")
      ->type_name("NAME");
  add_shape_flags(command, flags, "The size, for JSON that does not give it");
  command.add_flag("--trim", flags.trim, "Drop the surplus of unequal armies, and score the rest");
  value(command, "--board", flags.board, "NUMBER", "Only this board, counting from 1");
  // Anything else after --svg is a board to read, which must never be written over.
  const auto take_svg = [&](const std::string& next) {
    flags.svg = next.ends_with(".svg") ? next : "";
    if (!next.empty() && flags.svg != next) flags.paths.push_back(next);
  };
  command
      .add_option_function<std::string>("--svg", take_svg,
                                        "Draw the board, to this file or to standard output")
      ->type_name("[FILE.svg]")
      ->expected(0, 1);
  add_json(command, flags.json);
}

void declare_report(CLI::App& command, ReportFlags& flags) {
  command.add_option("RESULT", flags.results, "A folder that run, sweep or gate saved")
      ->type_name("")
      ->required();
  command
      .add_option("--out", flags.out,
                  "Where to write report.html and summary.csv (default results), or a .html file")
      ->type_name("DIR");
  add_json(command, flags.format);
  add_csv(command, flags.format);
}

void declare_solve(CLI::App& command, SolveFlags& flags) {
  command.add_option("PROBLEM", flags.problem, "peaceable, nqueens or sudoku")
      ->type_name("")
      ->required();
  value(command, "FILE", flags.file, "", "Sudoku puzzles, or - for standard input");
  add_shape_flags(command, flags, "The size of the board");
  CLI::Option* all = command.add_flag("--all", flags.all, "List every solution");
  command.add_flag("--count", flags.count, "Count the solutions")->excludes(all);
  value(command, "--max-solutions", flags.max_solutions, "M",
        "Stop listing or counting there; 2 tests uniqueness");
  value(command, "--plugin", flags.plugin, "PLUGIN", "The solver, instead of the default one");
  add_worker_flags(command, flags, "--budget",
                   "A time limit (default 6 for peaceable, otherwise none)");
}

void declare_list(CLI::App& command, ListFlags& flags) {
  add_json(command, flags.json);
  add_unconfined(command, flags);
}

void declare_new(CLI::App& command, NewFlags& flags) {
  command.add_option("NAME", flags.name, "The solver's name, and its new folder")
      ->type_name("")
      ->required();
  command.add_option("--lang", flags.language, "c, cpp (default) or python")->type_name("LANGUAGE");
}

void declare_check(CLI::App& command, PlanFlags& flags) {
  add_plugins(command, flags, true);
  add_suite_flags(command, flags);
  add_worker_flags(command, flags, "--budget", "For each trial (default 300ms)");
  command.remove_option(command.get_option("--threads"));
}

class Program {
 public:
  Program() : app_("Scores solvers for peaceable queens, N-Queens and Sudoku.", "truce") {
    app_.set_version_flag("--version", "truce " TRUCE_VERSION);
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(30);
    app_.footer(
        "Example:\n  truce run annealing\n\n`truce COMMAND --help` says more. Exit codes: 0 "
        "success; "
        "1 a failed run, an invalid board\nor a regression; 2 bad usage or input; 3 the harness "
        "itself failed.");
    add("run", "Score plugins; with no flags, officially", declare_run, run_command,
        "run annealing four-blob --n 16,20-24 --budget 100ms");
    add("sweep", "Try every n x budget x seed x option value", declare_sweep, sweep_command,
        "sweep annealing ruin-recreate --budgets 1ms..10ms --seeds 5");
    add("gate", "Fail if a plugin is worse than its baseline", declare_gate, gate_command,
        "gate annealing --baseline annealing --n 16-20");
    add("verify", "Check board files, or rescore a saved result", declare_verify, verify_command,
        "verify board.txt --trim");
    add("report", "Merge and compare saved results, and write the HTML report", declare_report,
        report_command, "report results/*/ --out comparison.html");
    add("solve", "Print verified answers rather than a score", declare_solve, solve_command,
        "solve nqueens --n 8 --all");
    add("list", "Show the plugins, their options and the suites", declare_list, list_command,
        "list");
    add("new", "Write a starter solver", declare_new, new_command, "new my-solver --lang c");
    add("check", "Test a plugin in a few seconds, and say what to mend", declare_check,
        check_command, "check four-blob");
  }

  ExitCode run(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names_, argv[1]) == 0) {
      throw InputError(unknown_name("command", argv[1], names_));
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return ExitCode::success;
    } catch (const CLI::ParseError& error) {
      throw InputError(fmt::format("{}; see --help", error.what()));
    }
    if (chosen_) return chosen_();
    std::cerr << app_.help();
    return ExitCode::bad_input;
  }

 private:
  template <typename Flags>
  void add(const char* name, const char* summary, void (*declare)(CLI::App&, Flags&),
           ExitCode (*perform)(const Flags&), const char* example) {
    auto flags = std::make_shared<Flags>();
    CLI::App& command = *app_.add_subcommand(name, summary);
    declare(command, *flags);
    command.footer(fmt::format("Example:\n  truce {}", example));
    command.callback([=, this] { chosen_ = [=] { return perform(*flags); }; });
    names_.emplace_back(name);
  }

  CLI::App app_;
  std::vector<std::string> names_;
  std::function<ExitCode()> chosen_;
};

int complain(const std::exception& error, ExitCode code) {
  std::cerr << "truce: " << printable(error.what(), true) << '\n';
  // As a shell reports a process that a signal ended.
  return interrupting_signal() != 0 ? 128 + interrupting_signal() : static_cast<int>(code);
}

}  // namespace
}  // namespace truce

int main(int argc, char** argv) {
  using truce::ExitCode;
  std::signal(SIGXFSZ, SIG_IGN);  // a write past a file size limit then fails as on a full disk
  std::signal(SIGCHLD, SIG_DFL);
  try {
    const ExitCode code = truce::Program().run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return static_cast<int>(code);
  } catch (const truce::InputError& error) {
    return truce::complain(error, ExitCode::bad_input);
  } catch (const std::exception& error) {
    return truce::complain(error, ExitCode::harness_failed);
  }
}
