// The commands, each a function of its flags. What a person types is parsed in main.cpp alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/analysis/tolerances.hpp"

namespace truce {

enum class ExitCode {
  success = 0,
  failure = 1,  ///< a failed run, an invalid board or a regression
  bad_input = 2,
  harness_failed = 3,
};

/// What a command that shows results prints.
enum class Format { text, json, csv };

/// How each worker runs. A flag that was not given is empty, so that a saved setting can stand.
struct WorkerFlags {
  std::optional<std::string> seed;
  std::optional<std::string> budget;
  std::optional<std::string> threads;
  std::optional<std::string> memory;
  std::vector<std::string> options;
  bool unconfined = false;
};

/// For `run`, `sweep` and `gate`.
struct PlanFlags : WorkerFlags {
  std::vector<std::string> plugins;
  std::optional<std::string> suite;
  std::optional<std::string> n;
  std::optional<std::string> armies;
  std::optional<std::string> instances;
  std::optional<std::string> seeds;
  std::optional<std::string> jobs;
  std::optional<std::string> shard;
  std::optional<std::string> slurm;
  std::vector<std::string> sbatch;
  std::optional<std::string> resume;
  std::optional<std::string> write_suite;
  std::string note;
  std::string out = "results";
  bool stop_at_record = false;
  Format format = Format::text;
};

struct GateFlags : PlanFlags {
  std::string baseline;
  Tolerances tolerances;
  bool update = false;
  std::optional<std::string> junit;
  std::optional<std::string> markdown;
};

/// Which board is meant, for `verify` and `solve`.
struct ShapeFlags {
  std::string problem = "peaceable";
  std::optional<std::string> n;
  std::optional<std::string> armies;
  bool torus = false;
};

struct VerifyFlags : ShapeFlags {
  std::vector<std::string> paths;
  std::optional<std::string> board;
  std::optional<std::string> svg;  ///< empty for standard output
  bool trim = false;
  bool json = false;
};

struct SolveFlags : ShapeFlags, WorkerFlags {
  std::optional<std::string> file;
  std::optional<std::string> plugin;
  std::optional<std::string> max_solutions;
  bool all = false;
  bool count = false;
};

struct ReportFlags {
  std::vector<std::string> results;
  std::string out = "results";
  Format format = Format::text;
};

struct ListFlags : WorkerFlags {
  bool json = false;
};

struct NewFlags {
  std::string name;
  std::string language = "cpp";
};

ExitCode run_command(const PlanFlags& flags);
ExitCode sweep_command(const PlanFlags& flags);
ExitCode gate_command(const GateFlags& flags);
ExitCode verify_command(const VerifyFlags& flags);
ExitCode report_command(const ReportFlags& flags);
ExitCode solve_command(const SolveFlags& flags);
ExitCode list_command(const ListFlags& flags);
ExitCode new_command(const NewFlags& flags);
ExitCode check_command(const PlanFlags& flags);

}  // namespace truce
