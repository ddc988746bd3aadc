// The flags that fit a solver to truce as it stands.
#pragma once

#include "harness/cli/common/arguments.hpp"
#include "reports/results/plan.hpp"

namespace truce {

struct SolverFlags {
  std::vector<std::string> data_files;
  std::optional<std::string> program_arguments;
  bool until_stopped = false;
  bool trim = false;

  void declare(Arguments& arguments);
  void apply_to(Settings& settings) const;
};

}  // namespace truce
