#include "harness/cli/common/experiment_log.hpp"

#include <iostream>
#include <set>

#include "reports/results/sources.hpp"
#include "reports/views/log_views.hpp"
#include "support/format.hpp"

namespace truce {

void save_sources(const std::filesystem::path& folder, const Plan& plan,
                  const std::vector<const PluginFile*>& files) {
  std::set<const PluginFile*> saved;
  for (std::size_t entrant = 0; entrant < files.size(); ++entrant) {
    if (!saved.insert(files[entrant]).second) continue;
    Sources texts = files[entrant]->sources;
    if (texts.empty()) continue;
    texts.insert(files[entrant]->scratch_files.begin(), files[entrant]->scratch_files.end());
    save_source(folder.parent_path(), folder / source_folder(plan, entrant), texts);
  }
}

void show_place_in_log(const Result& result, const FormatFlags& format) try {
  if (result.plan.command != Command::run || !result.is_finished()) return;
  const std::filesystem::path folder = canonical(result.folder);
  const History history = read_history(folder.parent_path());
  const LogRow* const row = history.best_in(folder);
  if (row == nullptr) return;

  // With no earlier run to compare with, the line is a remark rather than a result.
  const bool compared = row->against != 0 && history.row(row->against).directory != folder;
  if (compared && !format.json && !format.csv) {
    std::cout << log_line(*row) << '\n';
  } else {
    std::cout.flush();
    tell_user(log_line(*row));
  }
} catch (const std::runtime_error& error) {
  tell_user(printable(std::string("Not compared with earlier runs: ") + error.what()));
}

}  // namespace truce
