/* Submits one queen a side, and returns. */
#include <truce/plugin.h>

static int32_t solve(const truce_task* task, const truce_host* host) {
  const truce_piece board[] = {{0, 0, 0}, {1, task->n - 1, 1}};
  host->submit(host, board, 2);
  return 0;
}

const truce_plugin truce_entry = {
    TRUCE_ABI_VERSION, sizeof(truce_plugin), "instant", "returns at once", NULL, NULL, solve};
