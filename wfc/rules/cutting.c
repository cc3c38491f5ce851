// Adds a large tile to a tileset as its pieces, in each distinct pose of the whole.
#include <stdio.h>

#include "cutter.h"

enum { SUFFIX_SIZE = 64 };

// The pose of the tile that it is like, which stays as drawn if it cannot turn with the whole.
static source_pose pose_beneath(const cutter *job, uint32_t transform) {
    const compiled_tile *like = &job->tileset->tiles.items[job->like];
    uint32_t pose = like->pose_of[transform];
    return job->tileset->poses.items[pose == WEFT_NONE ? like->first_pose : pose];
}

static source_pose sides_of(const cutter *job, uint32_t piece, uint32_t transform) {
    return job->like == WEFT_NONE
               ? weft_transformed(job->tileset, &job->pieces.items[piece].sides, transform)
               : pose_beneath(job, transform);
}

static weft_point moved_offset(const cutter *job, uint32_t piece, uint32_t transform) {
    return offset_posed(job->box.grid, job->pieces.items[piece].offset,
                        pose_moved_by(0, transform));
}

static bool comes_before(weft_point a, weft_point b) {
    return a.z != b.z ? a.z < b.z : a.y != b.y ? a.y < b.y : a.x < b.x;
}

// Whether a transform leaves the cells and their sockets as they are. It fills in its shuffle.
static bool is_symmetry(const cutter *job, uint32_t transform) {
    weft_point first = {0};
    for (uint32_t k = 0; k < job->pieces.count; k++)
        if (comes_before(moved_offset(job, k, transform), first))
            first = moved_offset(job, k, transform);
    for (uint32_t k = 0; k < job->pieces.count; k++) {
        uint32_t other = weft_find_piece(job, point_minus(moved_offset(job, k, transform), first));
        if (other == WEFT_NONE)
            return false;
        job->shuffles[transform * job->pieces.count + k] = other;
        source_pose moved = sides_of(job, k, transform), there = sides_of(job, other, 0);
        if (memcmp(moved.sockets, there.sockets, sizeof moved.sockets) != 0)
            return false;
    }
    return true;
}

static void find_poses(cutter *job) {
    weft_grid grid = job->box.grid;
    uint32_t symmetry = weft_complete_symmetry(grid, job->def->art_symmetry);
    uint32_t granted = weft_granted_transforms(grid, job->def), turns = weft_grid_turn_count(grid);
    memset(job->pose_of, 0xff, sizeof job->pose_of);
    for (uint32_t transform = 0; transform < 2 * turns; transform++)
        if (mask_has(symmetry, transform) && !is_symmetry(job, transform))
            symmetry &= ~(UINT32_C(1) << transform);
    for (uint32_t rank = 0; rank < 2 * turns; rank++) {
        uint32_t transform = rank % turns * 2 + rank / turns; // the unmirrored ones first
        if (!mask_has(granted, transform) || job->pose_of[transform] != WEFT_NONE)
            continue;
        for (uint32_t unseen = 0; unseen < 2 * turns; unseen++) {
            if (!mask_has(symmetry, unseen))
                continue;
            job->pose_of[transform_then(grid, unseen, transform)] = job->pose_count;
            job->symmetry_of[transform_then(grid, unseen, transform)] = unseen;
        }
        job->poses[job->pose_count++] = transform;
    }
}

// `first` is the whole's first palette entry.
static large_piece describe(const cutter *job, uint32_t first, weft_tile head, uint32_t index,
                            uint32_t pose) {
    const drawn_piece *drawn = &job->pieces.items[index];
    uint32_t own = job->poses[pose], count = (uint32_t)job->pieces.count;
    large_piece piece = {
        .part = {pose_moved_by(head, own), index, count, drawn->at, job->box.size, 0},
        .offset = moved_offset(job, index, own),
        .pose_count = job->pose_count};
    memset(piece.partners, 0xff, sizeof piece.partners);
    memset(piece.images, 0xff, sizeof piece.images);
    for (uint32_t side = 0; side < weft_grid_socket_count(job->box.grid); side++) {
        if (drawn->neighbors[side] == WEFT_NONE)
            continue;
        uint32_t lying = transform_side(job->box.grid, own, side);
        piece.partners[lying] = first + drawn->neighbors[side] * job->pose_count + pose;
        piece.part.joints |= UINT32_C(1) << lying;
    }
    for (uint32_t transform = 0; transform < transform_count(job->box.grid); transform++) {
        uint32_t both = transform_then(job->box.grid, own, transform);
        if (job->pose_of[both] != WEFT_NONE)
            piece.images[transform] =
                first + job->shuffles[job->symmetry_of[both] * count + index] * job->pose_count +
                job->pose_of[both];
    }
    return piece;
}

// The entries of the ordinary tiles before it get their zeros now.
static bool note_piece(weft_tileset *tileset, size_t pose, large_piece piece) {
    while (tileset->pieces.count < pose)
        if (!WEFT_PUSH(tileset->pool, tileset->pieces, (large_piece){0}))
            return false;
    return WEFT_PUSH(tileset->pool, tileset->pieces, piece);
}

// Adds a tile without poses, whose name is the whole's with a suffix.
static bool push_named(weft_tileset *tileset, const weft_tile_def *whole, const char *suffix,
                       const char *like) {
    size_t size = strlen(whole->name) + strlen(suffix) + 1;
    char *name = WEFT_NEW(tileset->pool, char, size);
    if (!name)
        return false;
    (void)snprintf(name, size, "%s%s", whole->name, suffix);
    bool pushed = weft_push_tile(tileset, &(weft_tile_def){.name = name, .like = like});
    weft_release(tileset->pool, name);
    if (pushed && *suffix)
        weft_tileset_add_tag(tileset, (weft_tile)tileset->tiles.count - 1, whole->name);
    return weft_tileset_usable(tileset);
}

// As in "+1+0", and with a pose "+1+0@90".
static void spell_suffix(const cutter *job, uint32_t index, uint32_t transform,
                         char suffix[SUFFIX_SIZE]) {
    weft_point at = job->pieces.items[index].at;
    int length = 0;
    *suffix = '\0';
    if (index > 0)
        length += snprintf(suffix, SUFFIX_SIZE / 2, "+%d+%d", at.x, at.y);
    if (index > 0 && job->box.grid == WEFT_GRID_CUBE)
        length += snprintf(suffix + length, SUFFIX_SIZE / 4, "+%d", at.z);
    if (transform != 0)
        (void)snprintf(suffix + length, SUFFIX_SIZE / 4, "@%s%u", transform % 2 ? "m" : "",
                       transform / 2 * 360 / weft_grid_turn_count(job->box.grid));
}

// A sample holds tiles only as they are drawn. So where a large tile is like one that may be a
// sample's, each pose of a piece is a tile of its own.
static bool poses_are_tiles(const cutter *job) {
    return job->like != WEFT_NONE && pose_beneath(job, 0).sockets[0].own == WEFT_NONE;
}

static bool add_entry(const cutter *job, uint32_t index, uint32_t pose) {
    weft_tileset *tileset = job->tileset;
    bool alone = poses_are_tiles(job);
    uint32_t transform = alone ? 0 : job->poses[pose];
    char suffix[SUFFIX_SIZE];
    spell_suffix(job, index, job->poses[pose], suffix);
    if ((pose == 0 || alone) && !push_named(tileset, job->def, suffix, job->def->like))
        return false;
    weft_tile tile = (weft_tile)tileset->tiles.count - 1;
    source_pose added = sides_of(job, index, transform);
    added.pose = pose_moved_by(tile, transform);
    tileset->tiles.items[tile].pose_of[transform] = (uint32_t)tileset->poses.count;
    tileset->traits.items[tile].transforms =
        alone ? WEFT_TRANSFORM(0, 0) : weft_granted_transforms(job->box.grid, job->def);
    return weft_push_pose(tileset, added);
}

static bool add_entries(const cutter *job) {
    weft_tileset *tileset = job->tileset;
    uint32_t first = (uint32_t)tileset->poses.count;
    weft_tile head = (weft_tile)tileset->tiles.count;
    for (uint32_t index = 0; index < job->pieces.count; index++)
        for (uint32_t pose = 0; pose < job->pose_count; pose++)
            if (!note_piece(tileset, tileset->poses.count,
                            describe(job, first, head, index, pose)) ||
                !add_entry(job, index, pose))
                return false;
    tileset->traits.items[head].fellows = (uint32_t)tileset->tiles.count - head - 1;
    return true;
}

bool weft_add_large(weft_tileset *tileset, const weft_tile_def *def) {
    cutter job = {.tileset = tileset, .def = def, .like = weft_tileset_find(tileset, def->like)};
    if (weft_read_footprint(&job))
        job.shuffles = WEFT_NEW(tileset->pool, uint32_t, MOST_TRANSFORMS * job.pieces.count);
    if (job.shuffles) {
        find_poses(&job);
        add_entries(&job);
    }
    weft_release(tileset->pool, job.shuffles);
    weft_release(tileset->pool, job.pieces.items);
    return weft_tileset_usable(tileset);
}

// Tiles that are like a large one

static void shift_entries(uint32_t *entries, size_t count, uint32_t shift) {
    for (size_t k = 0; k < count; k++)
        entries[k] += entries[k] == WEFT_NONE ? 0 : shift;
}

static bool copy_tile(weft_tileset *tileset, weft_tile original, weft_tile head) {
    weft_tile tile = (weft_tile)tileset->tiles.count - 1;
    const compiled_tile *from = &tileset->tiles.items[original];
    compiled_tile *twin = &tileset->tiles.items[tile];
    uint32_t shift = twin->first_pose - from->first_pose;
    tileset->traits.items[tile].transforms = tileset->traits.items[original].transforms;
    memcpy(twin->pose_of, from->pose_of, sizeof twin->pose_of);
    shift_entries(twin->pose_of, MOST_TRANSFORMS, shift);
    for (uint32_t pose = from->first_pose; pose < from->first_pose + from->pose_count; pose++) {
        source_pose entry = tileset->poses.items[pose];
        large_piece piece = tileset->pieces.items[pose];
        entry.pose.tile = tile;
        piece.part.whole.tile = head;
        shift_entries(piece.partners, MOST_SOCKETS, shift);
        shift_entries(piece.images, MOST_TRANSFORMS, shift);
        if (!note_piece(tileset, pose + shift, piece) || !weft_push_pose(tileset, entry))
            return false;
    }
    return true;
}

bool weft_add_like_large(weft_tileset *tileset, const weft_tile_def *def) {
    weft_tile like = weft_tileset_find(tileset, def->like), head = (weft_tile)tileset->tiles.count;
    const char *whole = tileset->tiles.items[piece_of_tile(tileset, like)->part.whole.tile].name;
    if (strcmp(whole, def->like) != 0)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\" can be like \"%s\", but not like one piece of it",
                              def->name, whole);
    if (def->footprint || def->rotate || def->mirror || def->transforms)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\" has the size and the poses of \"%s\"; set them there",
                              def->name, whole);
    uint32_t fellows = tileset->traits.items[like].fellows;
    for (weft_tile tile = like; tile <= like + fellows; tile++) {
        const char *name = tileset->tiles.items[tile].name;
        if (!push_named(tileset, def, name + strlen(whole), name) ||
            !copy_tile(tileset, tile, head))
            return false;
    }
    tileset->traits.items[head].fellows = fellows;
    return true;
}
