// The commands. Each has a file of its own, with its flags, its checks and its work.
#pragma once

#include "harness/cli/common/arguments.hpp"

namespace truce {

ExitCode run_command(Arguments& arguments);
ExitCode sweep_command(Arguments& arguments);
ExitCode gate_command(Arguments& arguments);
ExitCode verify_command(Arguments& arguments);
ExitCode prove_command(Arguments& arguments);
ExitCode report_command(Arguments& arguments);
ExitCode log_command(Arguments& arguments);
ExitCode solve_command(Arguments& arguments);
ExitCode list_command(Arguments& arguments);
ExitCode new_command(Arguments& arguments);
ExitCode check_command(Arguments& arguments);

}  // namespace truce
