// Why a map is impossible: a few of its constraints and painted cells that cannot hold together.
#ifndef WEFT_CLASH_H
#define WEFT_CLASH_H

#include <weft/map.h>
#include <weft/near_miss.h>

WEFT_BEGIN_DECLS

typedef struct weft_clash_member {
    weft_constraint constraint;
    weft_cell cell; // one painted cell of it, or WEFT_NONE for the whole constraint
} weft_clash_member;

typedef struct weft_clash {
    // With none, the rules alone cannot fill the map.
    const weft_clash_member *members;
    size_t count;
    bool minimal;     // proved: without any one of them, the others can hold
    weft_fault fault; // where their conflict showed
} weft_clash;

// Takes a map that a solver has proved impossible, and drops what it can of its constraints within
// about `budget` units of work; 0 means a few seconds' worth. Whatever the budget, the members that
// are left cannot hold together. Returns NULL if memory runs out, or the map turns out solvable.
WEFT_API weft_clash *weft_map_clash(const weft_map *map, uint64_t budget, weft_error *error);

// The same, but an interrupt ends it as the end of the budget does.
WEFT_API weft_clash *weft_map_clash_until(const weft_map *map, uint64_t budget,
                                          const weft_interrupt *interrupt, weft_error *error);
WEFT_API void weft_clash_free(weft_clash *clash);

// For a map that a solver gave up on: weft_solver_near_miss, over the constraints that were added.
WEFT_API weft_near_miss *weft_map_near_miss(const weft_map *map, const weft_solver *solver,
                                            const weft_interrupt *interrupt, weft_error *error);

WEFT_END_DECLS

#endif
