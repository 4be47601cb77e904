/* Messages in order of arrival, and at one tick in order of delivery, which keeps each sender's in
 * order. Most arrive after all that are there, and join a list. The others go into a pairing heap:
 * a congested sender's messages arrive far in the future, so thousands may have to be overtaken. */
#ifndef PLY_SIMULATOR_MESSAGE_QUEUE_H
#define PLY_SIMULATOR_MESSAGE_QUEUE_H

#include "simulator/message.h"

typedef struct {
    ply_message *first, *last; /* of the list */
    int64_t next_arrival;      /* the earliest of all; PLY_FOREVER if there is none */
    ply_message *overtakers;   /* the heap's root; all there arrive before `last` */
    uint64_t overtaken;        /* times that the heap was added to */
} ply_queue;

/* The slow halves of the functions below. */
void ply_queue_add_overtaker(ply_queue *queue, ply_message *message);
void ply_queue_remove_overtaker(ply_queue *queue);

static inline void ply_enqueue(ply_queue *queue, ply_message *message) {
    message->next = NULL;
    if (queue->last != NULL && message->arrival < queue->last->arrival) {
        ply_queue_add_overtaker(queue, message);
    } else {
        *(queue->last != NULL ? &queue->last->next : &queue->first) = message;
        queue->last = message;
    }
    if (message->arrival < queue->next_arrival) {
        queue->next_arrival = message->arrival;
    }
}

/* The list wins a tie: what joins it after an overtaker arrives later than that. */
static inline ply_message *ply_queue_earliest(const ply_queue *queue) {
    return queue->overtakers != NULL && queue->overtakers->arrival < queue->first->arrival
               ? queue->overtakers
               : queue->first;
}

/* There must be a message. */
static inline ply_message *ply_dequeue(ply_queue *queue) {
    ply_message *message = ply_queue_earliest(queue);
    if (message != queue->first) {
        ply_queue_remove_overtaker(queue);
    } else {
        queue->first = message->next;
    }
    if (queue->first == NULL) {
        queue->last = NULL;
        queue->next_arrival = PLY_FOREVER;
    } else {
        queue->next_arrival = ply_queue_earliest(queue)->arrival;
    }
    return message;
}

#endif
