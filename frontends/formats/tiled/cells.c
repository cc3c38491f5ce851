// The cells of a layer: how they are encoded, and what their flags mean.
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "tiled.h"

#define HORIZONTAL UINT32_C(0x80000000)
#define VERTICAL UINT32_C(0x40000000)
#define DIAGONAL UINT32_C(0x20000000) // a sixth of a turn, on hexagons
#define THIRD_TURN UINT32_C(0x10000000)

static const char blanks[] = " \t\r\n";

// By turns, then mirrored.
static const uint32_t square_flags[4][2] = {
    {0, HORIZONTAL},
    {HORIZONTAL | DIAGONAL, HORIZONTAL | VERTICAL | DIAGONAL},
    {HORIZONTAL | VERTICAL, VERTICAL},
    {VERTICAL | DIAGONAL, DIAGONAL},
};

uint32_t weft_tiled_flags(weft_grid grid, weft_pose pose) {
    static const uint32_t sixths[] = {0, DIAGONAL, THIRD_TURN};
    if (!weft_grid_is_hex(grid))
        return square_flags[pose.turns][pose.mirrored];
    return square_flags[pose.turns < 3 ? 0 : 2][pose.mirrored] | sixths[pose.turns % 3];
}

weft_pose weft_tiled_pose(weft_grid grid, uint32_t flags) {
    bool hexes = weft_grid_is_hex(grid);
    uint32_t flips = flags & (HORIZONTAL | VERTICAL | (hexes ? 0 : DIAGONAL)), found = 0;
    while (square_flags[found / 2][found % 2] != flips)
        found++;
    uint32_t sixths = found / 4 * 3 + ((flags & DIAGONAL) != 0) + 2U * ((flags & THIRD_TURN) != 0);
    return (weft_pose){.turns = (uint8_t)(hexes ? sixths % 6 : found / 2), .mirrored = found % 2};
}

static bool check_count(const weft_element *holder, size_t found, size_t count) {
    return found == count ||
           weft_xml_fail(holder, "it has %s cells than the %zu that its size calls for",
                         found < count ? "fewer" : "more", count);
}

static bool decode_tiles(const weft_element *holder, uint32_t *gids, size_t count) {
    size_t found = 0;
    WEFT_EACH_CHILD (tile, holder)
        if (found++ < count)
            gids[found - 1] = (uint32_t)weft_xml_integer(tile, "gid", 0, UINT32_MAX, 0);
    return weft_xml_ok(holder) && check_count(holder, found, count);
}

static bool decode_csv(const weft_element *holder, const char *text, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (text += strspn(text, blanks); *text && found <= count; found++) {
        char *end = NULL;
        unsigned long long gid = strtoull(text, &end, 10);
        const char *next = end + strspn(end, blanks);
        if (*text < '0' || *text > '9' || gid > UINT32_MAX || (*next && *next != ','))
            return weft_xml_fail(holder, "cell %zu is not the number of a tile", found);
        if (found < count)
            gids[found] = (uint32_t)gid;
        text = *next ? next + 1 + strspn(next + 1, blanks) : next;
    }
    return check_count(holder, found, count);
}

// Returns the number of bytes, or SIZE_MAX if the text is not base64.
static size_t decode_base64(const char *text, uint8_t *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text))
            return SIZE_MAX;
        bits = digit ? bits << 6 | (uint32_t)(digit - digits) : bits;
        held += digit ? 6 : 0;
        if (held >= 8)
            bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    return size;
}

// These unpack no further than `room`, so a bomb costs nothing. They return the size, or SIZE_MAX.
static size_t unpack_zlib(const uint8_t *packed, size_t size, uint8_t *bytes, size_t room) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .avail_out = (uInt)room};
    stream.next_out = bytes;
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return SIZE_MAX;
    bool sound = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    inflateEnd(&stream);
    return sound ? stream.total_out : SIZE_MAX;
}

static size_t unpack_zstd(const uint8_t *packed, size_t size, uint8_t *bytes, size_t room) {
    size_t unpacked = ZSTD_decompress(bytes, room, packed, size);
    if (!ZSTD_isError(unpacked))
        return unpacked;
    return ZSTD_getErrorCode(unpacked) == ZSTD_error_dstSize_tooSmall ? room : SIZE_MAX;
}

static bool decode_bytes(const weft_element *data, const weft_element *holder, const char *text,
                         uint32_t *gids, size_t count) {
    enum { PLAIN, ZLIB, GZIP, ZSTD };
    uint32_t kind = weft_xml_choice(data, "compression", WEFT_NAMES("", "zlib", "gzip", "zstd"));
    size_t room = 4 * count + 4;
    uint8_t *packed = WEFT_NEW(data->pool, uint8_t, strlen(text) + room);
    if (!packed || !weft_xml_ok(data))
        return false;
    size_t size = decode_base64(text, packed);
    uint8_t *bytes = kind == PLAIN ? packed : packed + strlen(text);
    if (size != SIZE_MAX && kind != PLAIN)
        size = (kind == ZSTD ? unpack_zstd : unpack_zlib)(packed, size, bytes, room);
    for (size_t k = 0; size == 4 * count && k < count; k++, bytes += 4)
        gids[k] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    weft_release(data->pool, packed);
    if (size == SIZE_MAX || size % 4 != 0)
        return weft_xml_fail(holder, "its cells are damaged, or not encoded as it says");
    return check_count(holder, size / 4, count);
}

bool weft_tiled_decode(const weft_element *data, const weft_element *holder, uint32_t *gids,
                       size_t count) {
    const char *text = holder->text ? holder->text : "";
    if (!weft_xml_text(data, "encoding"))
        return decode_tiles(holder, gids, count);
    if (weft_xml_choice(data, "encoding", WEFT_NAMES("csv", "base64")) == 1)
        return decode_bytes(data, holder, text, gids, count);
    return weft_xml_ok(data) && decode_csv(holder, text, gids, count);
}
