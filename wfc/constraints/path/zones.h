// A finished map as its doors and the *zones* between them, for trying every order in which a
// player may spend keys. It is for paths whose steps can be taken back.
#ifndef WEFT_PATH_ZONES_H
#define WEFT_PATH_ZONES_H

#include "flood.h"

typedef uint64_t door_set; // a bit for each cell with the door of a lock whose keys are spent

// A door's node is a zone of its own.
typedef struct zone {
    way_node node;       // one of them
    lock_set locks;      // whose door it is
    door_set door;       // its bit, if it uses up a key
    uint32_t first_link; // or WEFT_NONE
    uint64_t seen;       // the latest visit that came here
} zone;

typedef struct zone_link {
    uint32_t to, next;
} zone_link;

typedef struct key_cell {
    weft_cell cell;
    lock_set locks;
} key_cell;

typedef struct zoning {
    map_flood *view;
    uint32_t *zone_of; // by node; WEFT_NONE where one cannot get even with every door open
    WEFT_ARRAY(zone) zones;
    WEFT_ARRAY(zone_link) links;
    WEFT_ARRAY(key_cell) keys;
    door_set doors_of[WEFT_MAX_LOCKS];
    node_list starts, goals, queue;

    // orders.c
    uint64_t visit;
    WEFT_ARRAY(door_set) sets;  // of open doors, that the player can come to
    WEFT_ARRAY(door_set) known; // a hash table of those, in which 0 is a free slot
    way_node safe_start;        // from which no order fails
} zoning;

typedef struct spending_fault {
    const char *reason; // NULL if there is none
    way_node node;      // or WEFT_NONE
} spending_fault;

// zones.c

// Divides the map of `view`, which it keeps. The zoning starts zeroed, and may be used again.
spending_fault weft_zones_find(zoning *found, map_flood *view);

void weft_zones_free(zoning *found);

// orders.c

// Divides the map, and looks for an order of opening doors that leaves the player stuck.
spending_fault weft_zones_judge(zoning *found, map_flood *view);

// spending_walk.c

// weft_flood_walk, for a path whose keys are spent.
bool weft_spending_walk(map_flood *view, node_list *walk);

#endif
