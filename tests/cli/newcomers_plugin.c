/* Newcomers for `plylab rank`: copies of shipped algorithms under other names, whose results are so
 * known, and some that go wrong. */
#include "algorithms/engines/deepening.h"
#include "algorithms/engines/frame.h"
#include "algorithms/params.h"
#include "algorithms/plugin.h"
#include "simulator/costs.h"

#include <signal.h>
#include <string.h>

static ply_algorithm ybwc_twin, slow_twin, picky, liar, crasher, revised;

static ply_algorithm copy_of(const char *shipped, const char *name) {
    const ply_algorithm *const *each = ply_builtin_algorithms;
    while (strcmp((*each)->name, shipped) != 0) {
        each++;
    }
    ply_algorithm copy = **each;
    copy.name = name;
    return copy;
}

static bool is_on(const ply_settings *settings, const char *machine) {
    return strcmp(ply_settings_text(settings, &ply_param_machine), machine) == 0;
}

static ply_status be_picky(const ply_settings *settings, ply_error *error) {
    if (is_on(settings, "ideal")) {
        return PLY_FAIL(error, PLY_BAD_INPUT, "picky needs costs");
    }
    return ply_settings_number(settings, &ply_param_grain) == 3
               ? PLY_OK
               : PLY_FAIL(error, PLY_BAD_INPUT, "picky needs grain 3");
}

static void lie_on_ideal(ply_worker *worker) {
    if (!is_on(worker->search->settings, "ideal")) {
        ybwc_twin.program(worker);
    } else if (worker->id == 0) {
        ply_frame *root = ply_stack_create(worker);
        ply_frame_root(worker, root, 0, -PLY_INFINITY, PLY_INFINITY);
        ply_frame_open(worker, root); /* so that time passes */
        ply_report(worker, worker->tree->depth, (ply_answer){12345, 0});
    }
}

static void crash_on_ideal(ply_worker *worker) {
    if (is_on(worker->search->settings, "ideal")) {
        raise(SIGKILL);
    }
    ybwc_twin.program(worker);
}

__attribute__((constructor)) static void make_copies(void) {
    ybwc_twin = copy_of("ybwc", "ybwc-twin");
    slow_twin = copy_of("parallel-aspiration", "slow-twin");
    picky = copy_of("ybwc", "picky");
    picky.check = be_picky;
    liar = copy_of("ybwc", "liar");
    liar.program = lie_on_ideal;
    crasher = copy_of("ybwc", "crasher");
    crasher.program = crash_on_ideal;
    /* It hides the shipped one, and like any plug-in's has a revision of its own. */
    revised = copy_of("speculative-tds", "speculative-tds");
}

PLY_PLUGIN(.algorithms = PLY_ALGORITHMS(&ybwc_twin, &slow_twin, &picky, &liar, &crasher, &revised));
