/* A message and its kind. messages.h sends and receives them. */
#ifndef PLY_SIMULATOR_MESSAGE_H
#define PLY_SIMULATOR_MESSAGE_H

#include "simulator/cpu_state.h"

#include <stddef.h>

typedef struct ply_message ply_message;

/* A constant that its address identifies. */
typedef struct {
    const char *name;
    /* If set, the message is a request: the receiver runs this at its next polling point, or while
     * it waits, and its program never sees the message. It may send and reply, but not wait. */
    void (*serve)(ply_cpu *cpu, const ply_message *request);
} ply_message_kind;

struct ply_message {
    const ply_message_kind *kind;
    uint32_t from;
    uint32_t receive_cost; /* set by the machine, in ticks */
    size_t size;           /* of `data` */
    size_t wire_bytes;     /* what the machine charges for; `size` unless the sender changes it */
    int64_t arrival;
    ply_message *next, *below; /* in the receiver's queue; see message_queue.h */
    uint64_t delivery;         /* likewise */
    _Alignas(8) unsigned char data[];
};

#define PLY_FOREVER INT64_MAX

/* The message's data as a `type`. */
#define PLY_PAYLOAD(type, message) ((const type *)(const void *)(message)->data)

/* Whether every message that arrives by `tick` has been sent. */
static inline bool ply_has_all_mail(const ply_cpu *cpu, int64_t tick) {
    return tick - cpu->lookahead < *cpu->next_tick;
}

#endif
