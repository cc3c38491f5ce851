// The parts of the preference for a map that resembles its sample.
//
// A *motif* is what is counted: a pattern or, where only neighbours were learnt, a tile. It is
// numbered as the value that shows it with a base tile, and a tile that is like another counts as
// that one.
#ifndef WEFT_PREFERENCES_RESEMBLE_H
#define WEFT_PREFERENCES_RESEMBLE_H

#include "preference.h"

enum { NO_MOTIF = UINT16_MAX };

// resemble_sheets.c: the samples, as motifs.

// One image of one sample, with a motif at each *place* where a whole one fits.
typedef struct sheet {
    weft_point size;
    uint32_t first; // its places are numbered from this, in the order of cells
    bool wrap, stagger_even;
} sheet;

typedef struct sheet_set {
    const uint16_t *motif_of; // by value
    WEFT_ARRAY(sheet) sheets;
    WEFT_ARRAY(uint16_t) motifs; // by place
    // A motif lies at the places from places[starts[motif]] up to the next start.
    const uint32_t *starts, *places;
} sheet_set;

// This and the other functions that return a bool return false if out of memory.
bool weft_sheets_build(sheet_set *built, const weft_rules *rules, weft_pool *pool);

typedef struct resemble_rule {
    const weft_map *map;
    double unit;
    sheet_set samples;
    const uint64_t *anchors; // by cell: those that hold a motif
    uint32_t anchor_count;
    const double *wanted; // by motif: its share of those, in cells
    weft_point reach;     // of a piece, from its centre
} resemble_rule;

// resemble_mix.c: how many of each motif the map has, and should have.

typedef struct mix {
    uint16_t *motif_at; // by cell: NO_MOTIF unless it is a decided anchor
    uint32_t *present;  // by motif
    uint32_t total;
    // Sums over the motifs. Each term is rounded, so the order of changes does not matter.
    int64_t cost, misplaced;
} mix;

// Sets the rule's anchors and what is wanted of them.
bool weft_mix_describe(resemble_rule *rule, weft_pool *pool);

bool weft_mix_init(mix *made, const resemble_rule *rule, weft_pool *pool);
void weft_mix_recount(mix *counts, const resemble_rule *rule, const uint64_t *domains);
void weft_mix_update(mix *counts, const resemble_rule *rule, const uint64_t *domains,
                     weft_cell cell);

// The total variation distance of a finished map from the mix that is wanted.
double weft_mix_distance(const mix *counts, const resemble_rule *rule);

// The part of what is wanted that is due by now. A map that is still being filled aims only a
// little ahead, or it would use up its rare motifs where it begins.
double weft_mix_pace(const mix *counts, const resemble_rule *rule);

// resemble_piece.c: pieces of the sample, to lay on the map.

typedef struct placing {
    weft_cell cell;
    uint32_t motif;
} placing;

typedef struct opening {
    weft_point offset; // from the piece's centre
    weft_cell cell;
} opening;

typedef struct piece {
    WEFT_ARRAY(placing) left; // to lay, from the last to the first
    WEFT_ARRAY(opening) open; // the cells within reach that judge it, the centre first
    uint16_t *candidates;     // room for a list of motifs
} piece;

// Needs the rule's samples.
weft_point weft_piece_reach(const resemble_rule *rule);

// Chooses a piece for the undecided cells around `centre`, which is the first to be laid. There is
// none if the samples have nothing that the centre may hold.
void weft_piece_choose(piece *chosen, const weft_call *call, const mix *counts, weft_cell centre);

#endif
