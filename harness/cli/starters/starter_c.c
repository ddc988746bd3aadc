/* A starter: give each row, column and diagonal to one army, and climb by flipping lines.
 * A square holds a queen when its four lines agree, so every board is legal. */
#include <stdlib.h>
#include <truce/plugin.h>

static uint32_t next_random(uint64_t* state) {
  *state = (*state * 6364136223846793005U) + 1442695040888963407U;
  return (uint32_t)(*state >> 33);
}

/* Writes at most `most` queens of each army to `board`, and returns the smaller army's size. */
static int place_queens(int n, const char* lines, int most, truce_piece* board) {
  int sizes[2] = {0, 0};
  for (int row = 0; row < n; ++row) {
    for (int col = 0; col < n; ++col) {
      const int army = lines[row] != 0;
      if (lines[n + col] != army || lines[(3 * n) + row - col] != army ||
          lines[(4 * n) + row + col] != army) {
        continue;
      }
      if (sizes[army]++ < most) *board++ = (truce_piece){row, col, army};
    }
  }
  return sizes[0] < sizes[1] ? sizes[0] : sizes[1];
}

static int32_t solve(const truce_task* task, const truce_host* host) {
  const int n = task->n;
  char* lines = calloc(6, n);
  truce_piece* board = calloc((size_t)n * n, sizeof *board);
  const int out_of_memory = lines == NULL || board == NULL;
  uint64_t random = task->seed;
  int value = 0;
  int best = -1;

  for (int step = 0; !out_of_memory && host->keep_going(host); step = (step + 1) % (200 * n)) {
    if (step == 0) { /* start afresh */
      for (int line = 0; line < 6 * n; ++line) lines[line] = (char)(next_random(&random) % 2);
      value = 0;
    }
    const uint32_t line = next_random(&random) % (6 * n);
    lines[line] ^= 1;
    const int flipped = place_queens(n, lines, 0, board);
    if (flipped < value) {
      lines[line] ^= 1;
      continue;
    }
    value = flipped;
    if (value > best) {
      best = place_queens(n, lines, value, board);
      host->submit(host, board, 2 * best);
    }
  }
  free(lines);
  free(board);
  return out_of_memory;
}

const truce_plugin truce_entry = {
    .abi_version = TRUCE_ABI_VERSION,
    .size = sizeof(truce_plugin),
    .name = "my-solver",
    .summary = "Hill climbing on line labels",
    .solve = solve,
};
