// Work that is done in pieces, so that planning on a large map keeps to the budget of a step.
//
// A job is a series of *stages*. A function that takes a stage called `next` only begins its job,
// and `next` runs when that is over. A stage that loops puts itself back once the piece is spent.
#ifndef WEFT_CONSTRAINTS_AGENDA_H
#define WEFT_CONSTRAINTS_AGENDA_H

#include <stdbool.h>
#include <stdint.h>

typedef struct planner planner;
typedef void stage(planner *plan);

enum {
    PIECE_WORK = 512,
    MOST_STAGES = 14, // no job begins itself, so their nesting is fixed
};

typedef struct agenda {
    stage *stages[MOST_STAGES]; // the last one runs first
    uint32_t count;
    uint64_t work; // in this piece
} agenda;

#endif
