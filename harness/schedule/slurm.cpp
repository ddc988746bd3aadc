#include "harness/schedule/slurm.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>

#include "reports/results/journal.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace truce {
namespace {

namespace fs = std::filesystem;

constexpr double kSlowestPoll = 10;

struct Reply {
  bool ok = false;
  std::string text;
};

Reply call(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += shell_quoted(word) + ' ';
  FILE* pipe = popen((command + "2>&1").c_str(), "re");
  checked(pipe == nullptr ? -1 : 0, words[0]);
  Reply reply;
  std::array<char, 4096> chunk{};
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), pipe)) {
    reply.text.append(chunk.data(), size);
  }
  reply.ok = pclose(pipe) == 0;
  return reply;
}

/// Saves the plan of each shard that has trials left, and returns their numbers.
std::set<std::size_t> prepare_shards(const Result& result) {
  const std::size_t tasks = result.plan.cluster.tasks;
  std::set<std::size_t> numbers;
  for (std::size_t index = 0; index < result.plan.size(); ++index) {
    if (result.is_pending(index)) numbers.insert((index % tasks) + 1);
  }
  Plan share = result.plan;
  share.cluster = {};
  for (const std::size_t number : numbers) {
    share.shard = {number, tasks};
    const fs::path folder = shard_folder(result.folder, number);
    if (!exists(folder / kJournalFile)) save_plan(folder, share);
  }
  return numbers;
}

/// The script holds no text of the user's: the plan reaches each task through its journal.
std::string job_script(int jobs) {
  return fmt::format(
      "#!/bin/sh\n"
      "unset ZT_EVAL_SEED ZT_EVAL_INSTANCES ZT_EVAL_PER_INSTANCE_SECONDS\n"
      "exec {} sweep --jobs {} --resume \"{}$SLURM_ARRAY_TASK_ID\"\n",
      shell_quoted(fs::read_symlink("/proc/self/exe").native()), jobs, kShardPrefix);
}

std::string submit(const Result& result, const std::set<std::size_t>& shards,
                   const std::vector<std::string>& sbatch_options) {
  const Plan& plan = result.plan;
  const fs::path folder = absolute(result.folder);
  write_file(folder / "job.sh", job_script(plan.machine.jobs));
  std::vector<std::string> words = {
      "sbatch", "--job-name=truce", "--output=slurm-%A-%a.log",
      fmt::format("--cpus-per-task={}", plan.machine.jobs * plan.settings.threads)};
  std::ranges::copy(sbatch_options, std::back_inserter(words));
  words.insert(words.end(), {"--parsable", "--chdir=" + folder.string(),
                             fmt::format("--array={}", fmt::join(shards, ",")), folder / "job.sh"});

  const Reply reply = call(words);
  const std::string_view text = trimmed(reply.text);
  if (!reply.ok) throw InputError(fmt::format("sbatch failed: {}", text));
  const std::string_view last_line = text.substr(text.rfind('\n') + 1);
  return std::string(last_line.substr(0, last_line.find(';')));
}

void wait_for(const std::string& job) {
  std::ptrdiff_t announced = 0;
  for (double pause = 0.2;; pause = std::min(pause * 1.2, kSlowestPoll)) {
    if (wait_for_interrupt(pause)) {
      throw Interrupted(fmt::format("stopped waiting, but Slurm job {} goes on", job));
    }
    const Reply queue = call({"squeue", "--noheader", "--array", "--format=%i", "--jobs=" + job});
    const bool forgotten = queue.text.find("Invalid job id") != std::string::npos;
    if (!queue.ok && !forgotten) throw Interrupted("squeue failed: " + queue.text);
    const auto left = std::ranges::count(queue.text, '\n');
    if (forgotten || left == 0) return;
    if (left != std::exchange(announced, left)) {
      fmt::print(stderr, "{} queued or running\n", counted(left, "task"));
    }
  }
}

}  // namespace

bool run_on_slurm(const Result& result, const std::vector<std::string>& sbatch_options) {
  const std::set<std::size_t> shards = prepare_shards(result);
  if (shards.empty()) return false;
  const std::string job = submit(result, shards, sbatch_options);
  fmt::print(stderr, "submitted Slurm job {} with {}\n", job, counted(shards.size(), "task"));
  wait_for(job);
  return true;
}

}  // namespace truce
