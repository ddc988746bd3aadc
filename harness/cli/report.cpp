// `truce report`.
#include "harness/cli/common/execution.hpp"
#include "reports/views/html/page.hpp"
#include "reports/views/views.hpp"
#include "support/text_table.hpp"

namespace truce {

ExitCode report_command(const ReportFlags& flags) {
  const std::vector<Result> results = Result::load_merged(flags.results);
  const std::vector<Series> all = summarise(results);

  std::filesystem::path page = flags.out;
  if (page.extension() != ".html") {
    write_file(page / "summary.csv", summary_csv(all));
    page /= "report.html";
  }
  write_file(page, html_report(all));
  fmt::print(stderr, "report: {}\n\n", printable(page.native()));
  show(all, flags.format);

  ExitCode code = ExitCode::success;
  for (const Result& result : results) {
    if (const std::string shortfall = result.shortfall(); !shortfall.empty()) {
      if (flags.format != Format::text) fmt::print(stderr, "Incomplete: {}.\n", shortfall);
      code = ExitCode::failure;
    }
  }
  return code;
}

}  // namespace truce
