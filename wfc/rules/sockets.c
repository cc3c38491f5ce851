// Reads a tile's sockets, and numbers each along with its reverse.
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

static bool check_count(weft_tileset *tileset, const char *tile, weft_names list,
                        const char *wanted) {
    size_t count = 0;
    while (list[count])
        count++;
    return count == SQUARE_SIDES ||
           weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT, "tile \"%s\" needs %d %s, not %zu", tile,
                          SQUARE_SIDES, wanted, count);
}

static bool read_sides(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    static const char names[SQUARE_SIDES][6] = {"north", "east", "south", "west"};
    if (!check_count(tileset, def->name, def->sockets, "sockets (north, east, south, west)"))
        return false;
    for (uint32_t side = 0; side < SQUARE_SIDES; side++) {
        if (count_words(def->sockets[side]) == 0)
            return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                                  "tile \"%s\": the %s socket is empty; give it at least one word",
                                  def->name, names[side]);
        if (!number_socket(tileset, def->sockets[side], "", &sockets[side]))
            return false;
    }
    return true;
}

static bool read_corners(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    static const char names[SQUARE_SIDES][11] = {"north-west", "north-east", "south-east",
                                                 "south-west"};
    if (!check_count(tileset, def->name, def->corners, "corners (clockwise from north-west)"))
        return false;
    for (uint32_t side = 0; side < SQUARE_SIDES; side++) {
        const char *corner = def->corners[side];
        if (count_words(corner) != 1)
            return weft_pool_fail(tileset->pool, WEFT_ERROR_INPUT,
                                  "tile \"%s\": the %s corner must be one word, not \"%s\"",
                                  def->name, names[side], corner);
        if (!number_socket(tileset, corner, def->corners[(side + 1) % SQUARE_SIDES],
                           &sockets[side]))
            return false;
    }
    return true;
}

bool weft_read_sockets(weft_tileset *tileset, const weft_tile_def *def, socket_pair *sockets) {
    if (def->sockets)
        return read_sides(tileset, def, sockets);
    if (def->corners)
        return read_corners(tileset, def, sockets);
    for (uint32_t side = 0; side < SQUARE_SIDES; side++)
        sockets[side] = (socket_pair){WEFT_NONE, WEFT_NONE};
    return true;
}
