#include "harness/cli/common/solver_flags.hpp"

#include <filesystem>

#include "harness/trial/output_log.hpp"

namespace truce {

void SolverFlags::declare(Arguments& arguments) {
  arguments.add({"--with", "FILE", "A data file that the solver may read beside itself"},
                data_files);
  arguments.add({"--args", "TEMPLATE",
                 "A program's arguments (default '{n} {budget} {seed}'); also {armies}, {threads} "
                 "and {KEY} for an --option"},
                program_arguments);
  arguments.flag("--until-stopped", until_stopped,
                 "Stop a program at the budget, if it never ends; never official");
  arguments.flag("--trim", trim, "Cut a program's larger armies down; never official");
  arguments.flag("--show-output", OutputLog::shows_output,
                 "Pass what the solver prints on to standard error");
}

void SolverFlags::apply_to(Settings& settings) const {
  if (!data_files.empty()) settings.data_files.clear();
  for (const std::filesystem::path file : data_files) {
    settings.data_files.push_back((std::filesystem::current_path() / file).lexically_normal());
  }
  settings.arguments = program_arguments.value_or(settings.arguments);
  settings.until_stopped |= until_stopped;
  settings.trim |= trim;
}

}  // namespace truce
