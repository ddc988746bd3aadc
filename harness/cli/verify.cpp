// `truce verify`: checks files of boards, and saved results.
#include <iostream>

#include "harness/cli/commands.hpp"
#include "harness/cli/common/board_checks.hpp"
#include "reports/results/audit.hpp"
#include "reports/views/proof_views.hpp"
#include "reports/views/views.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace truce {
namespace {

using Findings = std::vector<std::string>;

VerifyFlags parse_verify_flags(Arguments& arguments) {
  VerifyFlags flags;
  arguments.add({"PATH", "", "A file of boards, a saved result, or - for standard input"},
                flags.paths);
  flags.declare_shape(
      arguments, {"--problem", "NAME", "peaceable (default), nqueens or sudoku"},
      "The size: of JSON that does not give it, or of the boards to take from a result");
  arguments.flag("--trim", flags.trim, "Drop the surplus of unequal armies, and score the rest");
  arguments.add({"--board", "NUMBER", "Only this board, counting from 1"}, flags.board,
                whole_number(1, SIZE_MAX));
  // Anything else after --svg is a board to read, which must never be written over.
  arguments.add({.names = "--svg",
                 .type = "[FILE.svg]",
                 .help = "Draw the board, to this file or to standard output",
                 .may_be_bare = true},
                [&](const std::string& next) {
                  flags.svg = next.ends_with(".svg") ? next : "";
                  if (!next.empty() && flags.svg != next) flags.paths.push_back(next);
                });
  arguments.flag("--grid", flags.grid, "Print each board as a plain grid, under its title");
  arguments.add({"--plugin", "NAME", "Of a result, only the boards of this plugin"}, flags.plugin);
  arguments.add({"--instance", "ID", "Only those of this instance"}, flags.instance);
  arguments.add({"--seed", "S", "Only those of this seed"}, flags.seed,
                whole_number(0, UINT64_MAX));
  arguments.add({"--budget", "TIME", "Only those of this budget"}, flags.budget, parse_budget);
  flags.declare_json(arguments);
  arguments.exclude("--grid", "--svg");
  arguments.parse();
  return flags;
}

void write_audit(JsonWriter& json, const Result& result, const Findings& findings,
                 const std::optional<Proof>& proof) {
  json.field("directory", result.folder.native());
  json.field("intact", findings.empty());
  json.field("findings", findings);
  if (proof) json.key("proof").object([&] { write_proof(json, *proof); });
  const auto all = findings.empty() && !proof ? summarise(result) : std::vector<Series>();
  json.key("runs").array(all, [&](const Series& series) {
    for (const Run& run : series.runs) {
      json.object([&] {
        json.field("plugin", series.label);
        json.field("seed", result.plan.seed(run.place));
        json.field("budget_s", series.budget_s());
        json.field("official", series.is_official(run));
        json.field("status", name_of(run.status));
        json.field("mean_record_ratio", run.score);
      });
    }
  });
}

std::string audit_text(const Result& result, const Findings& findings,
                       const std::optional<Proof>& proof) {
  std::string text;
  if (findings.empty())
    text = proof ? proof_text(result, *proof) : terminal_report(summarise(result));
  for (const std::string& finding : findings) text += printable(finding) + '\n';
  return text + printable(result.folder.native()) +
         (findings.empty() ? ": every saved board is valid and earns its value\n"
                           : ": this result does not hold, and has no score\n");
}

void print_report(const VerifyFlags& flags, const BoardChecks& boards,
                  const std::vector<std::string>& audits) {
  const bool draws_to_output = flags.grid || flags.svg == "";
  if (flags.svg && !draws_to_output) write_file(*flags.svg, boards.drawing());
  if (draws_to_output) std::cout << boards.drawing();
  std::ostream& out = draws_to_output ? std::cerr : std::cout;
  if (flags.json) {
    out << json_line([&](JsonWriter& json) {
      const auto write = [&](const std::string& object) { json.verbatim(object); };
      json.field("schema", kSchema);
      json.key("results").array(audits, write);
      json.key("boards").array(boards.boards(), write);
      json.key("files").array(boards.files(), write);
    });
    return;
  }
  for (const auto* texts : {&boards.boards(), &boards.files(), &audits}) {
    for (const std::string& text : *texts) out << text;
  }
}

}  // namespace

ExitCode verify_command(Arguments& arguments) {
  const VerifyFlags flags = parse_verify_flags(arguments);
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

  if (flags.shows_boards()) {
    for (const Result& result : Result::load_merged(results)) boards.add_result(result);
    results.clear();
  }

  ExitCode code = boards.conclude();
  std::vector<std::string> audits;
  for (const Result& result : Result::load_merged(results, Result::Edits::mark)) {
    const Findings findings = audit(result);
    const auto proof = findings.empty() ? proof_of(result) : std::nullopt;
    if (!findings.empty() || result.has_failure() || !result.is_finished() ||
        (proof && !proof->checked())) {
      code = std::max(code, ExitCode::failure);
    }
    const auto write = [&](JsonWriter& json) { write_audit(json, result, findings, proof); };
    audits.push_back(flags.json ? json_line(write) : audit_text(result, findings, proof));
  }

  print_report(flags, boards, audits);
  return code;
}

}  // namespace truce
