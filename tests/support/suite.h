/* A tiny suite, s.ini, of four cells. */
#ifndef PLY_TESTS_SUPPORT_SUITE_H
#define PLY_TESTS_SUPPORT_SUITE_H

#define SUITE_SWEEP(algorithms, machines)                                                          \
    "algorithm = " algorithms "\ntree = chess-like, lifelike-othello\ndepth = 4\n"                 \
    "deepening = on\ntable = shared\ntable-bits = 12\nmachine = " machines "\nprocessors = 8\n"    \
    "grain = 1..3\nseed = 1..8, 101, 102\n"
#define SUITE_ALGORITHMS "ybwc, pv-split, tree-splitting, parallel-aspiration"
#define SUITE_RACE "[race]\nbest-over = grain\ntuning-seeds = 101, 102\namong = algorithm\n"
#define SUITE "[sweep]\n" SUITE_SWEEP(SUITE_ALGORITHMS, "shared-memory, ideal") SUITE_RACE

#define SUITE_CELL "a/s/v1/chess-like_ideal_8.csv"
#define NEWCOMERS PLY_BINARY_DIR "/tests/newcomers_plugin.so"

/* Writes the spec as s.ini, sweeps it into s.db, and archives it in the folder a. */
void archive_suite(const char *spec);

/* Replaces the first `old` in a file, which must have one. */
void replace_in_file(const char *path, const char *old, const char *replacement);

#endif
