// The rounds of large-neighbourhood search on an objective. A round makes some assumptions and then
// searches as usual, until it finds a better solution or has met its share of conflicts.
#ifndef WEFT_SEARCH_OBJECTIVE_ROUNDS_H
#define WEFT_SEARCH_OBJECTIVE_ROUNDS_H

#include "assumptions.h"
#include "bandit.h"

// What is chosen for a round, each by a bandit of its own.
enum { CHOICE_HOLDING, CHOICE_SHAPE, CHOICE_SIZE, CHOICE_CONFLICTS, CHOICES };

typedef struct objective_rounds {
    assumptions assumed;
    bandit choices[CHOICES];
    uint32_t arms[CHOICES]; // of the latest window
    int64_t stride;         // by how much the next round should improve; 0 for by anything
    bool open;
    uint64_t began, ends; // the work at the start of the round, and the conflicts at its end
} objective_rounds;

// Forgets which windows have paid.
void weft_objective_rounds_reset(objective_rounds *all);

// Takes the present solution as the best. It ends the open round, if there is one.
void weft_objective_rounds_take_solution(objective_rounds *all, weft_solver *solver, bool is_first);

// Needs a search without decisions.
void weft_objective_rounds_begin(objective_rounds *all, weft_solver *solver);

// At a fixpoint: ends the open round if it has failed, and returns whether it goes on.
bool weft_objective_rounds_go_on(objective_rounds *all, const weft_solver *solver);

#endif
