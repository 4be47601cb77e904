/* In the heap a message's `below` is its first child, and its `next` its next sibling. */
#include "simulator/message_queue.h"

/* Makes one root the first child of the other, and returns that. */
static ply_message *meld(ply_message *one, ply_message *other) {
    const bool one_is_first = one->arrival != other->arrival ? one->arrival < other->arrival
                                                             : one->delivery < other->delivery;
    ply_message *root = one_is_first ? one : other;
    ply_message *child = one_is_first ? other : one;
    child->next = root->below;
    root->below = child;
    return root;
}

void ply_queue_add_overtaker(ply_queue *queue, ply_message *message) {
    message->below = NULL;
    message->delivery = queue->overtaken++;
    queue->overtakers = queue->overtakers != NULL ? meld(queue->overtakers, message) : message;
}

/* Melds the root's children in pairs, and then the pairs from last to first. */
void ply_queue_remove_overtaker(ply_queue *queue) {
    ply_message *pairs = NULL;
    for (ply_message *rest = queue->overtakers->below; rest != NULL;) {
        ply_message *one = rest;
        ply_message *other = one->next;
        rest = other != NULL ? other->next : NULL;
        ply_message *pair = other != NULL ? meld(one, other) : one;
        pair->next = pairs;
        pairs = pair;
    }
    ply_message *root = NULL;
    while (pairs != NULL) {
        ply_message *pair = pairs;
        pairs = pair->next;
        root = root != NULL ? meld(root, pair) : pair;
    }
    queue->overtakers = root;
}
