/* The queue against a search of all its messages. */
#include "base/hash.h"
#include "simulator/message_queue.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { MESSAGES = 600, PHASE = 150 };

/* Of equal ones, the first to be delivered. */
static size_t earliest_of(ply_message *const *waiting, size_t delivered) {
    size_t best = delivered;
    for (size_t i = 0; i < delivered; i++) {
        if (waiting[i] != NULL &&
            (best == delivered || waiting[i]->arrival < waiting[best]->arrival)) {
            best = i;
        }
    }
    return best;
}

/* The queue grows and empties in turn. */
static void play(uint64_t seed, uint64_t spread) {
    ply_queue queue = {.next_arrival = PLY_FOREVER};
    ply_message *waiting[MESSAGES] = {0};
    size_t delivered = 0;
    for (uint64_t step = 0, taken = 0; taken < MESSAGES; step++) {
        const uint64_t bits = ply_hash(seed, step);
        const size_t best = earliest_of(waiting, delivered);
        assert_true(queue.next_arrival ==
                    (best < delivered ? waiting[best]->arrival : PLY_FOREVER));
        if (delivered < MESSAGES && (bits % 4 == 0) == (step / PHASE % 2 != 0)) {
            ply_message *message = calloc(1, sizeof *message);
            assert_non_null(message);
            message->arrival = (int64_t)(step / 8 + (bits >> 8) % spread);
            waiting[delivered++] = message;
            ply_enqueue(&queue, message);
        } else if (best < delivered) {
            assert_ptr_equal(ply_dequeue(&queue), waiting[best]);
            free(waiting[best]);
            waiting[best] = NULL;
            taken++;
        }
    }
}

static void messages_leave_by_arrival_and_then_by_delivery(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        play(seed, UINT64_C(1) << seed % 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_leave_by_arrival_and_then_by_delivery),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
