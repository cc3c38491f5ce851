// Keeps the best assignment that a search has met while constraints were relaxed.
#include "solver.h"

// Copying a domain takes far less than a unit of work.
enum { WORDS_PER_WORK = 16 };

void weft_note_relaxed(weft_solver *solver) {
    const runner_list *relaxed = &solver->queue.relaxed;
    weft_store *store = &solver->store;
    best_relaxed *best = &solver->best_relaxed;
    size_t broken = 0, words = store->model->word_count;
    double violation = 0;
    for (size_t k = 0; k < relaxed->count; k++) {
        broken += relaxed->items[k]->cost > 0;
        violation += (double)relaxed->items[k]->cost / relaxed->items[k]->weight;
    }
    bool better =
        broken != best->broken.count ? broken < best->broken.count : violation < best->violation;
    bool due = store->work - best->noted_at >= words / WORDS_PER_WORK;
    if (broken == 0 || (best->broken.count > 0 && !(better && due)))
        return;
    best->words = best->words ? best->words : weft_alloc_words(store->pool, words);
    if (!best->words)
        return;
    memcpy(best->words, store->words, words * sizeof *best->words);
    best->violation = violation;
    best->noted_at = store->work;
    best->broken.count = 0;
    for (size_t k = 0; k < relaxed->count; k++) {
        weft_constraint part = (weft_constraint)(relaxed->items[k] - solver->queue.runners);
        if (relaxed->items[k]->cost > 0)
            (void)WEFT_PUSH(store->pool, best->broken, first_part(store->model, part));
    }
}
