// Finding what is wrong or odd in a design, before a map is asked of it.
#ifndef WEFT_CHECK_H
#define WEFT_CHECK_H

#include <weft/design.h>

WEFT_BEGIN_DECLS

typedef enum weft_finding_kind {
    WEFT_FINDING_LONE_SOCKET,     // nothing fits beyond a side
    WEFT_FINDING_UNUSABLE_TILE,   // it can lie nowhere on the map
    WEFT_FINDING_EDGE_TILE,       // it can lie only near the map's edges
    WEFT_FINDING_MISSING_CORNERS, // two terrains meet, but not in every way
    WEFT_FINDING_SEAM,            // sockets fit where the art does not
    WEFT_FINDING_FALSE_SYMMETRY,  // a tile is declared symmetric, and its art is not
    WEFT_FINDING_NO_RULES,        // everything fits everything
    WEFT_FINDING_ENLARGED,        // a sample's pixels are blocks
    WEFT_FINDING_NEAR_TWINS,      // its colours or tiles are copies with slight differences
    WEFT_FINDING_OFF_GRID,        // a picture of a level is cut across its tiles
    WEFT_FINDING_SIDE_VIEW,       // a sample has a top and a bottom, and is learnt turned
    WEFT_FINDING_STRANDED,        // the edges of some pictures match none of the others'
} weft_finding_kind;

typedef struct weft_finding {
    weft_finding_kind kind;
    bool is_fault;       // otherwise it is a warning, of something that may be meant
    weft_tile tile;      // or WEFT_NONE
    const char *message; // what is wrong, and
    const char *remedy;  // what would mend it
} weft_finding;

typedef struct weft_report {
    const weft_finding *const *findings; // pointers, so that a finding can gain fields
    size_t count;
} weft_report;

// Looks at the design's tiles and rules, and not at its constraints. Returns NULL if out of memory.
WEFT_API weft_report *weft_design_check(const weft_design *design, weft_error *error);

// The same, but it fails with WEFT_ERROR_LIMIT if it is interrupted.
WEFT_API weft_report *weft_design_check_until(const weft_design *design,
                                              const weft_interrupt *interrupt, weft_error *error);
WEFT_API void weft_report_free(weft_report *report);

// Draws every pose with its name and its sockets. Returns NULL if out of memory, or if the picture
// would have more than WEFT_MAX_ART_PIXELS.
WEFT_API weft_image *weft_design_draw_poses(const weft_design *design, weft_error *error);

// Frees a picture from that function. NULL is fine.
WEFT_API void weft_image_free(weft_image *image);

WEFT_END_DECLS

#endif
