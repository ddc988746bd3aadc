/* The truce plugin ABI, version 1. This page is all that a solver needs.
 *
 * A plugin is a shared library that exports one symbol:
 *
 *   static int32_t solve(const truce_task *task, const truce_host *host) {
 *     const truce_piece board[] = {{0, 0, 0}, {1, 2, 1}};
 *     host->submit(host, board, 2);
 *     return 0;
 *   }
 *   const truce_plugin truce_entry = {
 *       TRUCE_ABI_VERSION, sizeof(truce_plugin), "pair", "one queen a side", NULL, NULL, solve};
 *
 * Build it with `cc -shared -fPIC pair.c -o pair.so`, and score it with `truce run ./pair.so`.
 *
 * Each trial loads the plugin into a fresh, confined process. The clock starts just before
 * loading, and the process is killed at 1.25 x budget + 3 seconds. A search must be deterministic
 * given its seed.
 *
 * Structs with a `size` may grow at the end. Nothing else ever changes, and a version 1 plugin is
 * never handed a problem, goal or flag that is not listed here.
 */
#ifndef TRUCE_PLUGIN_H
#define TRUCE_PLUGIN_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TRUCE_ABI_VERSION 1

/* Problems, and what a whole board is. */
#define TRUCE_PEACEABLE 1 /* equal armies; no line holds queens of two kinds */
#define TRUCE_NQUEENS 2   /* n queens of kind 0; no line holds two */
#define TRUCE_SUDOKU 3    /* all n x n cells, the clues included */

/* Goals. */
#define TRUCE_BEST 1  /* submit each improvement; for N-Queens and Sudoku, any one solution */
#define TRUCE_ALL 2   /* submit every solution once, up to max_solutions */
#define TRUCE_COUNT 3 /* report "count", up to max_solutions; submitting boards is optional */

/* Flags. */
#define TRUCE_TORUS 1 /* diagonals wrap round the edges */

/* Reasons to fail. */
#define TRUCE_ERROR 1
#define TRUCE_WRONG_ANSWER 2
#define TRUCE_RULE_VIOLATION 3
#define TRUCE_UNSUPPORTED 4

/* A queen of army `kind` (0 white, 1 black, ...), or the Sudoku digit `kind` + 1.
 * Rows and columns run from 0 to n - 1. */
typedef struct truce_piece {
  int32_t row, col, kind;
} truce_piece;

/* What to solve. The host owns it and its givens; both last until the call returns. */
typedef struct truce_task {
  uint32_t size; /* sizeof(truce_task) in the host */
  int32_t problem;
  int32_t goal;
  int32_t n;     /* the board is n x n */
  int32_t kinds; /* armies; 1 for N-Queens; n digits for Sudoku */
  uint32_t flags;
  int32_t threads; /* how many cores the plugin may use */
  uint32_t given_count;
  const truce_piece* givens; /* Sudoku clues, which never clash */
  uint64_t max_solutions;    /* for ALL and COUNT; 0: no limit, 2: is it unique? */
  uint64_t seed;
  double budget_seconds; /* for the whole trial, loading included: pace by keep_going */

  /* Present if `size` reaches past them: a valid board to improve, from --start or from the same
   * trial before an interruption. Without one, `start_count` is 0. */
  const truce_piece* start;
  uint32_t start_count;
} truce_task;

/* The harness, as a plugin sees it. Any of the plugin's threads may call these functions until
 * `solve` returns. The host copies what it is given before it returns. */
typedef struct truce_host truce_host;
struct truce_host {
  uint32_t size; /* sizeof(truce_host) in the host */

  /* 0 when it is time to return: at the budget, on an interrupt, or at the record under
   * --stop-at-record. The budget is of the plugin's own time, so waiting for a core does not use it
   * up. It costs one reading of the clock. */
  int32_t (*keep_going)(const truce_host*);

  /* Hands in a whole board, in any order. Every board is verified: one bad board fails the trial,
   * and otherwise the best counts. It may block, and never drops a board. */
  void (*submit)(const truce_host*, const truce_piece* pieces, uint32_t count);

  /* Sets a named figure; the last value stands. A trial keeps 64 names of up to 64 bytes.
   * Three names are claims about the current task, always shown as the solver's word:
   *   "count"        the number of solutions
   *   "upper_bound"  no board has a larger value
   *   "exhausted"    1: the search asked for was completed, so submitting nothing is an answer
   *                  0: it was cut short */
  void (*report)(const truce_host*, const char* name, int64_t value);

  /* The user's value for a declared option, or its default; NULL if it was never declared.
   * The host owns the text, which lasts as long as the process. */
  const char* (*option)(const truce_host*, const char* name);

  /* Fails the trial with one of the reasons above. Return from `solve` soon after. */
  void (*fail)(const truce_host*, int32_t why, const char* message);
};

/* Something that users may set with --option NAME=VALUE. */
typedef struct truce_option {
  const char *name, *default_value, *help;
} truce_option;

/* The plugin owns this and all that it points to, for as long as it is loaded. */
typedef struct truce_plugin {
  uint32_t abi_version; /* TRUCE_ABI_VERSION */
  uint32_t size;        /* sizeof(truce_plugin) in the plugin */
  const char* name;
  const char* summary;         /* one line, for `truce list` */
  const truce_option* options; /* NULL, or ends at a NULL name */

  /* Non-zero if `solve` can take this task. Called on the main thread, before each `solve`.
   * NULL: two armies on a flat board only. */
  int32_t (*supports)(const truce_task*);

  /* Returns 0 on success. Called on the main thread: once a trial, or once a puzzle where an
   * instance holds many, all under one deadline. */
  int32_t (*solve)(const truce_task*, const truce_host*);
} truce_plugin;

/* Define this. The declaration exports it, with C linkage, whatever the compiler's flags. */
__attribute__((visibility("default"))) extern const truce_plugin truce_entry;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
