// Reads a tile's sockets, and numbers each along with its reverse.
#include <stdio.h>
#include <string.h>

#include "source.h"

static const char blanks[] = " \t\r\n";

static size_t count_words(const char *text) {
    size_t count = 0;
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        text += strcspn(text, blanks);
        count++;
    }
    return count;
}

// Appends the words of `text` to the `length` characters at `to`, each followed by one space.
static size_t append_words(char *to, size_t length, const char *text) {
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        size_t size = strcspn(text, blanks);
        memcpy(to + length, text, size);
        to[length + size] = ' ';
        length += size + 1;
        text += size;
    }
    return length;
}

// Both texts are `length` characters, in which each word is followed by one space.
static void reverse_words(char *to, const char *from, size_t length) {
    for (size_t start = 0, size = 0; start < length; start += size) {
        size = strcspn(from + start, " ") + 1;
        memcpy(to + length - start - size, from + start, size);
    }
}

// Numbers the socket that is the words of `first`, of which there are some, then those of `second`.
static bool number_socket(weft_tileset *tileset, const char *first, const char *second,
                          socket_pair *socket) {
    char *own = weft_alloc(tileset->pool, 2, strlen(first) + strlen(second) + 2);
    if (!own)
        return false;
    size_t length = append_words(own, append_words(own, 0, first), second);
    char *reversed = own + length;
    reverse_words(reversed, own, length);
    own[length - 1] = reversed[length - 1] = '\0';
    socket->own = weft_catalog_add(&tileset->sockets, own, length);
    socket->reversed = weft_catalog_add(&tileset->sockets, reversed, length);
    weft_release(tileset->pool, own);
    return weft_tileset_usable(tileset);
}

// The top of one cube and the bottom of the next are both read from above, so they fit if equal.
static bool number_level_socket(weft_tileset *tileset, const char *text, socket_pair *socket) {
    bool numbered = number_socket(tileset, text, "", socket);
    socket->reversed = socket->own;
    return numbered;
}

bool weft_move_level_socket(weft_tileset *tileset, uint32_t transform, socket_pair *socket) {
    const char *text = socket->own == WEFT_NONE ? "" : tileset->sockets.keys.items[socket->own];
    if (count_words(text) != SQUARE_SIDES)
        return true;
    const char *words[SQUARE_SIDES] = {"", "", "", ""};
    char *moved = WEFT_NEW(tileset->pool, char, strlen(text) + 2), *end = moved;
    for (uint32_t corner = 0; corner < SQUARE_SIDES; corner++, text += strcspn(text, " ") + 1)
        words[transform_corner(transform, corner)] = text;
    for (uint32_t corner = 0; moved && corner < SQUARE_SIDES; corner++)
        end += sprintf(end, "%.*s ", (int)strcspn(words[corner], " "), words[corner]);
    bool numbered = moved && number_level_socket(tileset, moved, socket);
    weft_release(tileset->pool, moved);
    return numbered;
}

static bool check_count(weft_tileset *tileset, const char *tile, weft_names list,
                        const char *wanted) {
    size_t count = 0;
    while (list[count])
        count++;
    return count == weft_grid_socket_count(tileset->grid) ||
           weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT, "tile \"%s\" needs %u %s, not %zu", tile,
                          weft_grid_socket_count(tileset->grid), wanted, count);
}

static bool read_side(weft_tileset *tileset, const weft_tile_def *def, uint32_t side,
                      socket_pair *socket) {
    const char *text = def->sockets[side], *name = weft_grid_side_name(tileset->grid, side);
    size_t count = count_words(text);
    if (count == 0)
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\": the %s socket is empty; give it at least one word",
                              def->name, name);
    if (!is_level_face(tileset->grid, side))
        return number_socket(tileset, text, "", socket);
    if (count != 1 && count != SQUARE_SIDES)
        return weft_pool_fail(
            tileset->pool, WEFT_ERROR_INPUT,
            "tile \"%s\": the %s socket must be one word, or four for its corners", def->name,
            name);
    return number_level_socket(tileset, text, socket);
}

static bool read_sides(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    static const char *const wanted[] = {
        [WEFT_GRID_SQUARE] = "sockets (north, east, south, west)",
        [WEFT_GRID_HEX_POINTY] = "sockets (clockwise from north-east)",
        [WEFT_GRID_HEX_FLAT] = "sockets (clockwise from north)",
        [WEFT_GRID_CUBE] = "sockets (north, east, south, west, up, down)",
        [WEFT_GRID_GRAPH] = "socket (for every neighbour)",
    };
    bool read = check_count(tileset, def->name, def->sockets, wanted[tileset->grid]);
    for (uint32_t side = 0; read && side < weft_grid_socket_count(tileset->grid); side++)
        read = read_side(tileset, def, side, &sockets[side]);
    return read;
}

// The corner at which a side starts, going clockwise.
static const char *corner_name(weft_grid grid, uint32_t side) {
    if (grid == WEFT_GRID_SQUARE)
        return weft_grid_side_name(grid, WEFT_NORTHEAST + (side + 3) % 4);
    return grid == WEFT_GRID_HEX_POINTY ? weft_grid_side_name(WEFT_GRID_HEX_FLAT, side)
                                        : weft_grid_side_name(WEFT_GRID_HEX_POINTY, (side + 5) % 6);
}

static bool read_corners(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    weft_grid grid = tileset->grid;
    if (grid != WEFT_GRID_SQUARE && !weft_grid_is_hex(grid))
        return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                              "tile \"%s\": corners are for squares and hexagons; give it sockets",
                              def->name);
    if (!check_count(tileset, def->name, def->corners,
                     grid == WEFT_GRID_HEX_POINTY ? "corners (clockwise from north)"
                                                  : "corners (clockwise from north-west)"))
        return false;
    for (uint32_t side = 0, count = weft_grid_socket_count(grid); side < count; side++) {
        const char *corner = def->corners[side];
        if (count_words(corner) != 1)
            return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                                  "tile \"%s\": the %s corner must be one word, not \"%s\"",
                                  def->name, corner_name(grid, side), corner);
        if (!number_socket(tileset, corner, def->corners[(side + 1) % count], &sockets[side]))
            return false;
    }
    return true;
}

bool weft_read_sockets(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    if (def->sockets)
        return read_sides(tileset, def, sockets);
    if (def->corners)
        return read_corners(tileset, def, sockets);
    for (uint32_t side = 0; side < weft_grid_socket_count(tileset->grid); side++)
        sockets[side] = (socket_pair){WEFT_NONE, WEFT_NONE};
    return true;
}
