#include "reports/views/results_tsv.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <thread>

#include "support/format.hpp"
#include "support/text_table.hpp"

namespace truce {
namespace {

constexpr std::array<std::string_view, 6> kKeyColumns = {"plugin",   "options",       "seed",
                                                         "budget_s", "plugin_sha256", "directory"};
constexpr std::array<std::string_view, 15> kTsvColumns = {"started",
                                                          "command",
                                                          "plugin",
                                                          "options",
                                                          "suite",
                                                          "instances",
                                                          "seed",
                                                          "budget_s",
                                                          "official",
                                                          "status",
                                                          "mean_record_ratio",
                                                          "time_to_record_s",
                                                          "plugin_sha256",
                                                          "directory",
                                                          "note"};

/// The folder that holds the first trial of a run, which for joined shards is one of theirs.
/// Empty unless the run is finished.
std::filesystem::path home_of(const Result& result, Place place) {
  const SavedTrial* first = result.find(place);
  for (; place.instance < result.plan.suite.instances.size(); ++place.instance) {
    if (result.find(place) == nullptr) return {};
  }
  const auto& journal = result.journals[result.plan.cluster.tasks > 0 ? 0 : first->journal];
  return canonical(journal.path.parent_path());
}

std::string tsv_row(const Series& series, const Run& run, const std::filesystem::path& home) {
  const Plan& plan = series.result->plan;
  const auto decimal = [](std::optional<double> it) {
    return it ? fmt::format("{:.6f}", *it) : "";
  };
  return spreadsheet_line(
      {plan.started, std::string(name_of(plan.command)), series.entrant().plugin,
       fmt::to_string(fmt::join(series.entrant().option_words(), " ")), plan.suite.name,
       fmt::to_string(plan.suite.instances.size()), fmt::to_string(plan.seed(run.place)),
       fmt::to_string(series.budget_s()), fmt::to_string(series.is_official(run)),
       std::string(name_of(run.status)), decimal(run.score), decimal(run.time_to_record_s),
       series.entrant().sha256, home.filename(), plan.note},
      '\t');
}

/// What tells a run from all others; empty for a line that is no row.
std::string run_key(std::string_view line) {
  std::string key;
  for (std::size_t column = 0, from = 0, to = 0; column + 1 < kTsvColumns.size();
       ++column, from = to + 1) {
    to = line.find('\t', from);
    if (to == std::string_view::npos) return {};
    if (std::ranges::count(kKeyColumns, kTsvColumns[column]) != 0)
      key += line.substr(from, to + 1 - from);
  }
  return key;
}

/// Locks the file where its file system can. Another command may have replaced it meanwhile.
Descriptor open_table(const std::filesystem::path& path) {
  using namespace std::chrono_literals;
  for (const auto end = std::chrono::steady_clock::now() + 5s;
       std::chrono::steady_clock::now() < end; std::this_thread::sleep_for(5ms)) {
    Descriptor file(checked(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                            "cannot write " + path.string()));
    if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
    struct stat status{};
    if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))
      throw InputError(path.string() + " is not a file");
    if (status.st_nlink > 0) return file;
  }
  throw InputError(path.string() + " is locked by another program");
}

/// Each row takes the place of an old one of its run, or else goes at the end. A last line that is
/// a torn one of them goes.
std::string with_rows(std::string_view old, const std::vector<std::string>& rows) {
  std::multimap<std::string, std::size_t> unplaced;
  for (std::size_t i = 0; i < rows.size(); ++i) unplaced.emplace(run_key(rows[i]), i);
  std::vector<bool> placed(rows.size());
  std::string table;
  while (!old.empty()) {
    const std::string_view line = old.substr(0, std::min(old.find('\n'), old.size() - 1) + 1);
    old.remove_prefix(line.size());
    const auto begins = [&](const std::string& row) { return row.starts_with(line); };
    if (const auto [same, end] = unplaced.equal_range(run_key(line)); same != end) {
      table += rows[same->second];
      placed[same->second] = true;
      unplaced.erase(same);
    } else if (line.ends_with('\n') || std::ranges::none_of(rows, begins)) {
      table.append(line).append(line.ends_with('\n') ? "" : "\n");
    }
  }
  if (table.empty()) table = spreadsheet_line(Row(kTsvColumns.begin(), kTsvColumns.end()), '\t');
  for (std::size_t i = 0; i < rows.size(); ++i) table += placed[i] ? "" : rows[i];
  return table;
}

void put_rows(const std::filesystem::path& path, const std::vector<std::string>& rows) {
  const Descriptor file = open_table(path);
  const std::string old = read_bytes(path, SIZE_MAX);
  const std::string table = with_rows(old, rows);
  if (!table.starts_with(old)) return write_file(canonical(path), table);
  try {
    write_all(file, std::string_view(table).substr(old.size()), path.native());
  } catch (const std::system_error&) {
    checked(ftruncate(file.get(), old.size()), "cannot mend " + path.string());
    throw;
  }
}

}  // namespace

void update_results_tsv(std::span<const Series> all) {
  std::map<std::filesystem::path, std::vector<std::string>> tables;
  for (const Series& series : all) {
    if (series.result->plan.command == Command::prove) continue;
    for (const Run& run : series.runs) {
      const std::filesystem::path home = home_of(*series.result, run.place);
      // The tasks of a Slurm job leave their rows to the result that holds them.
      if (home.empty() || exists(home.parent_path() / kJournalFile)) continue;
      tables[home.parent_path() / "results.tsv"].push_back(tsv_row(series, run, home));
    }
  }
  for (const auto& [path, rows] : tables) {
    try {
      put_rows(path, rows);
    } catch (const std::exception& error) {
      tell_user(fmt::format("truce: {}; the result is saved, and resuming it adds its rows",
                            error.what()));
    }
  }
}

}  // namespace truce
