#include "harness/sandbox/worker.hpp"

#include <cxxabi.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <cstdio>

#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/loader.hpp"
#include "harness/sandbox/worker_host.hpp"
#include "support/files.hpp"

namespace truce {
namespace {

using protocol::Frame;
using protocol::Job;

/// Takes the place of the keeper's socket, which the worker must not have.
constexpr int kCode = protocol::kControl;

std::string_view map_file(int descriptor) {
  const auto size = static_cast<std::size_t>(checked(lseek(descriptor, 0, SEEK_END), "lseek"));
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
  checked(bytes == MAP_FAILED ? -1 : 0, "mmap");
  return {static_cast<const char*>(bytes), size};
}

/// Leaves the worker with its output, its channel and its code, and no other descriptor.
void arrange_descriptors(const protocol::Order::Descriptors& passed) {
  // Opened anew, since trials could talk through the offset of a shared descriptor.
  const std::string code = "/proc/self/fd/" + std::to_string(passed[protocol::kPassedCode]);
  checked(dup2(passed[protocol::kPassedOutput], STDOUT_FILENO), "dup2");
  checked(dup2(passed[protocol::kPassedOutput], STDERR_FILENO), "dup2");
  checked(fcntl(passed[protocol::kPassedChannel], F_DUPFD_CLOEXEC, protocol::kChannel), "fcntl");
  const Descriptor reopened(checked(open(code.c_str(), O_RDONLY), code));
  checked(dup2(reopened.get(), kCode), "dup2");
  for (const int descriptor : passed) close(descriptor);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

std::string description_of(const truce_plugin& plugin) {
  std::string strings;
  const auto put = [&](const char* text) { (strings += text ? text : "") += '\0'; };
  put(plugin.name);
  put(plugin.summary);
  for (const auto* it = plugin.options; it != nullptr && it->name != nullptr; ++it) {
    for (const char* text : {it->name, it->default_value, it->help}) put(text);
  }
  return strings;
}

bool supports(const truce_plugin& plugin, const truce_task& task) {
  if (plugin.supports != nullptr) return plugin.supports(&task) != 0;
  return task.problem == TRUCE_PEACEABLE && task.kinds == 2 && task.flags == 0;
}

/// A plugin's summary usually gives its limits.
std::string refusal_of(const truce_plugin& plugin) {
  const std::string summary = plugin.summary == nullptr ? "" : plugin.summary;
  return "the plugin does not support this task" + (summary.empty() ? "" : " (" + summary + ")");
}

/// The clues that the harness sends, a case at a time.
class Clues {
 public:
  /// Points a task at the next clues, or returns false if the harness has stopped sending them.
  bool give_to(truce_task& task, WorkerHost& host) {
    if (unread_.empty()) unread_ = packet_ = host.receive_clues();
    if (unread_.empty()) return false;
    givens_.resize(static_cast<std::size_t>(task.n) * task.n);
    std::uint32_t count = 0;
    for (int row = 0; row < task.n; ++row) {
      for (int col = 0; col < task.n; ++col) {
        const auto digit = static_cast<unsigned char>(unread_[(row * task.n) + col]);
        givens_[count] = {row, col, digit - 1};
        count += digit != 0;  // the next square takes the place of a blank
      }
    }
    unread_.remove_prefix(givens_.size());
    task.givens = givens_.data();
    task.given_count = count;
    return true;
  }

 private:
  std::string packet_;
  std::string_view unread_;
  std::vector<truce_piece> givens_;
};

void solve_cases(const truce_plugin& plugin, const Job& job, WorkerHost& host) {
  Clues clues;
  for (std::uint64_t index = 0; index < job.cases && !host.has_failed(); ++index) {
    if (index > 0 && !host.is_going()) return;
    truce_task task = job.task;
    if (job.has_clues && !clues.give_to(task, host)) return;
    if (!supports(plugin, task)) {
      host.give_up(TRUCE_UNSUPPORTED, refusal_of(plugin));
    } else if (const int code = plugin.solve(&task, &host); code != 0) {
      host.give_up(TRUCE_ERROR, "solve returned " + std::to_string(code));
    } else {
      host.send(Frame::solved);
    }
  }
}

void run_job(std::string_view file, const std::filesystem::path& scratch, WorkerHost& host) {
  const auto take = [&](std::size_t size) {
    return std::exchange(file, file.substr(size)).substr(0, size);
  };
  auto job = protocol::take<Job>(file);
  const std::string_view filter = take(job.filter_bytes);
  const std::string_view options = take(job.options_bytes);
  const std::string_view libraries = take(job.libraries_bytes);
  std::vector<truce_piece> start(job.start_bytes / sizeof(truce_piece));
  std::ranges::copy(take(job.start_bytes), reinterpret_cast<char*>(start.data()));
  job.task.start = start.data();
  job.task.start_count = start.size();

  checked(chdir(scratch.c_str()), "chdir");
  for (const char* name : {"HOME", "TMPDIR"}) setenv(name, scratch.c_str(), 1);
  const Loader loader = job.python
                            ? prepare_python(map_file(kCode))
                            : prepare_library(kCode, job, protocol::split_strings(libraries));
  if (job.confined) confine(job, filter, scratch, loader.readable);

  host.start(job);
  if (const truce_plugin* plugin = loader.load(host)) {
    host.set_options(plugin->options, protocol::split_strings(options));
    host.send(Frame::loaded, description_of(*plugin).substr(0, protocol::kLongestDescription));
    host.flush();
    solve_cases(*plugin, job, host);
  }
}

}  // namespace

void work(const protocol::Order::Descriptors& passed, const std::filesystem::path& scratch) {
  // Never destroyed: the plugin's threads and destructors may call it to the last.
  WorkerHost& host = *new WorkerHost;
  try {
    const std::string_view job = map_file(passed[protocol::kPassedJob]);
    arrange_descriptors(passed);
    run_job(job, scratch, host);
  } catch (const std::bad_alloc&) {
    host.give_up(TRUCE_ERROR, "out of memory (std::bad_alloc); --memory raises the cap");
  } catch (const std::exception& error) {
    host.give_up(TRUCE_ERROR,
                 (host.has_started() ? "uncaught exception: " : "") + std::string(error.what()));
  } catch (const abi::__forced_unwind&) {
    throw;  // pthread_exit: the plugin's other threads carry on
  } catch (...) {
    host.give_up(TRUCE_ERROR, "uncaught exception, not a std::exception");
  }
  host.finish();
  std::exit(0);  // runs the plugin's destructors, still under the time limit
}

}  // namespace truce
