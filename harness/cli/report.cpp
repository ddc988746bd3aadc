// `truce report`: joins and compares saved results.
#include <fmt/format.h>

#include "harness/cli/commands.hpp"
#include "harness/cli/common/execution.hpp"
#include "reports/views/html/page.hpp"
#include "reports/views/results_tsv.hpp"
#include "reports/views/views.hpp"
#include "support/format.hpp"

namespace truce {

ExitCode report_command(Arguments& arguments) {
  std::vector<std::string> folders;
  std::string out = "results";
  FormatFlags format;
  arguments.add(
      {.names = "RESULT", .help = "A folder that run, sweep or gate saved", .required = true},
      folders);
  arguments.add({"--out", "DIR",
                 "Where to write report.html and summary.csv (default results), or a .html file"},
                out);
  format.declare_json(arguments);
  format.declare_csv(arguments);
  arguments.parse();

  const std::vector<Result> results = Result::load_merged(folders);
  const std::vector<Series> all = summarise(results);

  for (const Result& result : results) {
    if (result.journals.size() > 1) update_results_tsv(summarise(result));  // joined shards
  }
  std::filesystem::path page = out;
  if (page.extension() != ".html") {
    write_file(page / "summary.csv", summary_csv(all));
    page /= "report.html";
  }
  write_file(page, html_report(all));
  fmt::print(stderr, "report: {}\n\n", printable(page.native()));
  show(all, format);

  ExitCode code = ExitCode::success;
  for (const Result& result : results) {
    if (const std::string shortfall = result.shortfall(); !shortfall.empty()) {
      if (format.json || format.csv) fmt::print(stderr, "Incomplete: {}.\n", shortfall);
      code = ExitCode::failure;
    }
  }
  return code;
}

}  // namespace truce
