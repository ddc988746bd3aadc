#include <truce/plugin.h>

int32_t solve(const truce_task* task, const truce_host* host); /* in solver.go */

const truce_plugin truce_entry = {
    TRUCE_ABI_VERSION, sizeof(truce_plugin), "go", "one queen a side", NULL, NULL, solve};
