/* Does the same work whatever the machine, and then submits two queens a side. */
#include <stdlib.h>
#include <truce/plugin.h>

static int32_t solve(const truce_task* task, const truce_host* host) {
  static const truce_piece board[] = {{0, 0, 0}, {1, 3, 1}, {0, 1, 0}, {1, 4, 1}};
  host->submit(host, board, 2);
  uint64_t state = task->seed;
  for (long step = strtol(host->option(host, "steps"), NULL, 10); step > 0; --step) {
    if (!host->keep_going(host)) return 0;
    for (int i = 0; i < 10000; ++i) state = (state ^ (state >> 31)) * 0x9e3779b97f4a7c15U + 1;
  }
  host->report(host, "state", (int64_t)state);
  host->submit(host, board, 4);
  return 0;
}

static const truce_option options[] = {{"steps", "1000", "how much work to do"},
                                       {NULL, NULL, NULL}};

const truce_plugin truce_entry = {
    TRUCE_ABI_VERSION, sizeof(truce_plugin), "fixed-work", "for benchmarks", options, NULL, solve};
