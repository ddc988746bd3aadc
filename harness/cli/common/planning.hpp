// From flags to a plan. Flags are laid over a starting plan: the defaults, a result that is being
// resumed, or a baseline.
#pragma once

#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "harness/loading/plugin.hpp"

namespace truce {

/// Calls `parse`, and puts the flag's name on any complaint.
template <typename Parse>
auto for_flag(std::string_view flag, Parse parse) {
  try {
    return parse();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", flag, error.what()));
  }
}

/// A flag's whole number, if it was given.
std::optional<std::uint64_t> whole_flag(std::string_view flag,
                                        const std::optional<std::string>& text, std::uint64_t least,
                                        std::uint64_t most);

std::optional<std::uint64_t> seed_flag(const WorkerFlags& flags);

Settings settings_from(const WorkerFlags& flags, Settings settings = {});

/// Everything but the entrants.
void apply_flags(const PlanFlags& flags, Plan& plan);

/// An entrant for each plugin and each set of the options that it declares. With `lists`, a value
/// may be "a,b,c" or "0..63". An option that no plugin declares is an InputError.
std::vector<Entrant> entrants_for(const std::vector<Plugin>& plugins,
                                  const std::vector<std::string>& options, bool lists = false);

/// Describes the plugins, and makes them the plan's entrants.
std::vector<Plugin> enter(const std::vector<std::string>& names,
                          const std::vector<std::string>& options, Plan& plan);

const Problem& problem_from(const ShapeFlags& flags);

/// "truce" if the shell would find this program by that name, or else its path.
std::string program_name();

}  // namespace truce
