// `truce verify`.
#include <iostream>

#include "harness/cli/common/board_checks.hpp"
#include "reports/results/audit.hpp"
#include "reports/results/journal_format.hpp"
#include "reports/views/views.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

using Findings = std::vector<std::string>;

Json audit_json(const Result& result, const Findings& findings) {
  Json runs = Json::array();
  for (const Series& series : findings.empty() ? summarise(result) : std::vector<Series>()) {
    for (const Run& run : series.runs) {
      runs.push_back({{"plugin", series.label},
                      {"seed", result.plan.seed(run.place)},
                      {"budget_s", series.budget_s()},
                      {"official", series.is_official(run)},
                      {"status", name_of(run.status)},
                      {"mean_record_ratio", or_null(run.score)}});
    }
  }
  return {{"directory", result.folder.string()},
          {"intact", findings.empty()},
          {"findings", findings},
          {"runs", runs}};
}

std::string audit_text(const Result& result, const Findings& findings) {
  std::string text = findings.empty() ? terminal_report(summarise(result)) : "";
  for (const std::string& finding : findings) text += printable(finding) + '\n';
  return text + printable(result.folder.native()) +
         (findings.empty() ? ": every saved board is valid and earns its value\n"
                           : ": this result does not hold, and has no score\n");
}

}  // namespace

ExitCode verify_command(const VerifyFlags& flags) {
  if (flags.paths.empty() && isatty(STDIN_FILENO) != 0) {
    throw InputError("name a file of boards or a saved result, or - for standard input");
  }
  BoardChecks boards(flags);
  std::vector<std::string> results;
  for (const std::string& path :
       flags.paths.empty() ? std::vector<std::string>{"-"} : flags.paths) {
    if (Result::is_named_by(path)) {
      results.push_back(path);
    } else {
      boards.add_file(path);
    }
  }

  ExitCode code = boards.conclude();
  Json audits = Json::array();
  std::string text;
  for (const Result& result : Result::load_merged(results, Result::Edits::mark)) {
    const Findings findings = audit(result);
    if (!findings.empty() || result.has_failure() || !result.shortfall().empty()) {
      code = std::max(code, ExitCode::failure);
    }
    if (flags.json) {
      audits.push_back(audit_json(result, findings));
    } else {
      text += audit_text(result, findings);
    }
  }

  const bool svg_to_output = flags.svg == "";
  if (flags.svg && !svg_to_output) write_file(*flags.svg, boards.svg());
  if (svg_to_output) std::cout << boards.svg();
  std::ostream& out = svg_to_output ? std::cerr : std::cout;
  if (flags.json) {
    out << open_object({{"schema", kSchema}, {"results", audits}}) << R"(,"boards":[)"
        << boards.report() << "]}\n";
  } else {
    out << boards.report() << text;
  }
  return code;
}

}  // namespace truce
