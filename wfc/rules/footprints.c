// Reads the footprint of a large tile: its cells, and the sockets along its outline.
#include "cutter.h"

static bool fail(const cutter *job, weft_status status, const char *fault) {
    return weft_pool_fail(job->tileset->pool, status, "tile \"%s\": %s", job->def->name, fault);
}

static bool has_sockets(const weft_footprint *footprint) {
    for (uint32_t side = 0; side < MOST_SOCKETS; side++)
        if (footprint->sockets[side])
            return true;
    return false;
}

static const char *fault_of(const cutter *job) {
    const weft_tile_def *def = job->def;
    weft_point size = job->box.size;
    if (job->box.grid == WEFT_GRID_GRAPH)
        return "a tile of several cells has no meaning in a graph";
    if (size.x < 1 || size.y < 1 || size.z < 1)
        return "its size must be at least 1 cell each way";
    if (size.z > 1 && job->box.grid != WEFT_GRID_CUBE)
        return "only a tile of cubes has a depth";
    if (def->corners)
        return "a tile of several cells needs sockets in place of corners, such as \"sand sea\"";
    if (memcmp(def->lanes, (uint8_t[WEFT_MAX_SIDES]){0}, WEFT_MAX_SIDES) != 0)
        return "a tile of several cells cannot have lanes";
    if (def->like && (has_sockets(def->footprint) || def->footprint->inside))
        return "it has the sockets of the tile that it is like, inside and out";
    if (job->tileset->samples.count > 0 && has_sockets(def->footprint))
        return "a tileset that learns from samples cannot have sockets";
    return NULL;
}

static bool check_footprint(const cutter *job) {
    weft_point size = job->box.size;
    const char *fault = fault_of(job);
    if (fault)
        return fail(job, WEFT_ERROR_INPUT, fault);
    if ((int64_t)size.x * size.y > WEFT_MAX_FOOTPRINT_CELLS / size.z)
        return weft_pool_fail(job->tileset->pool, WEFT_ERROR_LIMIT,
                              "tile \"%s\": a tile can cover at most %d cells", job->def->name,
                              WEFT_MAX_FOOTPRINT_CELLS);
    return WEFT_POOL_CHECK_RESERVED(job->tileset->pool, weft_footprint, job->def->footprint);
}

uint32_t weft_find_piece(const cutter *job, weft_point offset) {
    for (uint32_t k = 0; k < job->pieces.count; k++)
        if (memcmp(&job->pieces.items[k].offset, &offset, sizeof offset) == 0)
            return k;
    return WEFT_NONE;
}

static bool list_pieces(cutter *job) {
    weft_point size = job->box.size;
    const bool *holes = job->def->footprint->holes;
    for (weft_cell cell = 0; cell < (uint32_t)(size.x * size.y * size.z); cell++) {
        drawn_piece piece = {.at = weft_topology_point(&job->box, cell)};
        if (job->pieces.count > 0)
            piece.offset = offset_between(&job->box, job->pieces.items[0].at, piece.at);
        if (!(holes && holes[cell]) && !WEFT_PUSH(job->tileset->pool, job->pieces, piece))
            return false;
    }
    for (size_t k = 0; k < job->pieces.count; k++)
        for (uint32_t side = 0; side < weft_grid_socket_count(job->box.grid); side++)
            job->pieces.items[k].neighbors[side] = weft_find_piece(
                job, point_plus(job->pieces.items[k].offset, offset_beyond(&job->box, side)));
    return job->pieces.count > 0 || fail(job, WEFT_ERROR_INPUT, "its shape has no cell");
}

// Only the joints between neighbours hold the pieces together.
static bool check_connected(const cutter *job) {
    uint16_t reached[WEFT_MAX_FOOTPRINT_CELLS] = {0};
    bool is_reached[WEFT_MAX_FOOTPRINT_CELLS] = {true};
    size_t count = 1;
    for (size_t next = 0; next < count && count < job->pieces.count; next++)
        for (uint32_t side = 0; side < weft_grid_socket_count(job->box.grid); side++) {
            uint32_t other = job->pieces.items[reached[next]].neighbors[side];
            if (other == WEFT_NONE || is_reached[other])
                continue;
            is_reached[other] = true;
            reached[count++] = (uint16_t)other;
        }
    return count == job->pieces.count ||
           fail(job, WEFT_ERROR_INPUT, "the cells of its shape must all be joined by their sides");
}

// How many pieces before `end` have this side on the outline.
static size_t outline_before(const cutter *job, size_t end, uint32_t side) {
    size_t count = 0;
    for (size_t k = 0; k < end; k++)
        count += job->pieces.items[k].neighbors[side] == WEFT_NONE;
    return count;
}

static size_t count_names(weft_names names) {
    size_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

static bool check_side(const cutter *job, uint32_t side) {
    weft_names listed = job->def->footprint->sockets[side];
    size_t wanted = outline_before(job, job->pieces.count, side);
    const char *name = weft_grid_side_name(job->box.grid, side);
    if (!listed)
        return count_names(job->def->sockets) == weft_grid_socket_count(job->box.grid) ||
               weft_pool_fail(job->tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\" needs a socket for each of its %u sides", job->def->name,
                              weft_grid_socket_count(job->box.grid));
    return count_names(listed) == wanted ||
           weft_pool_fail(job->tileset->pool, WEFT_ERROR_INPUT,
                          "tile \"%s\": its %s side is %zu cells long, but has %zu sockets",
                          job->def->name, name, wanted, count_names(listed));
}

// The socket where a straight line from a piece leaves the tile.
static const char *socket_ahead(const cutter *job, uint32_t piece, uint32_t side) {
    weft_names listed = job->def->footprint->sockets[side];
    while (job->pieces.items[piece].neighbors[side] != WEFT_NONE)
        piece = job->pieces.items[piece].neighbors[side];
    return listed ? listed[outline_before(job, piece, side)] : job->def->sockets[side];
}

static bool read_piece_sockets(const cutter *job, uint32_t index) {
    drawn_piece *piece = &job->pieces.items[index];
    const char *texts[MOST_SOCKETS + 1] = {0}, *inside = job->def->footprint->inside;
    uint32_t side_count = weft_grid_socket_count(job->box.grid);
    for (uint32_t side = 0; side < side_count; side++)
        texts[side] =
            inside && piece->neighbors[side] != WEFT_NONE ? inside : socket_ahead(job, index, side);
    socket_pair read[MOST_SOCKETS];
    if (!weft_read_sockets(job->tileset, &(weft_tile_def){.name = job->def->name, .sockets = texts},
                           read))
        return false;
    for (uint32_t side = 0; side < side_count; side++) {
        bool runs_through = read[side].reversed == read[opposite_side(job->box.grid, side)].own;
        piece->sides.sockets[side] = piece->neighbors[side] == WEFT_NONE || inside || runs_through
                                         ? read[side]
                                         : (socket_pair){WEFT_NONE, WEFT_NONE};
    }
    return true;
}

static bool read_outline(const cutter *job) {
    bool has_any = job->def->sockets || has_sockets(job->def->footprint);
    for (uint32_t side = 0; has_any && side < weft_grid_socket_count(job->box.grid); side++)
        if (!check_side(job, side))
            return false;
    for (uint32_t k = 0; k < job->pieces.count; k++)
        if (!(has_any
                  ? read_piece_sockets(job, k)
                  : weft_read_sockets(job->tileset, job->def, job->pieces.items[k].sides.sockets)))
            return false;
    return true;
}

bool weft_read_footprint(cutter *job) {
    job->box = (weft_topology){.grid = job->tileset->grid, .size = job->def->footprint->size};
    job->box.size.z += job->box.size.z == 0;
    return check_footprint(job) && list_pieces(job) && check_connected(job) && read_outline(job);
}
