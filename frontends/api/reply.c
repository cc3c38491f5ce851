// Building the texts that the caller frees. cJSON would not use the caller's allocator.
#include "reply.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "../model/design/spelling.h"

// The address of the pool lies before the text, where weft_free finds it.
enum { HEADER = sizeof(weft_pool *), FIRST_ROOM = 512 };

static void put(weft_reply *reply, const char *bytes, size_t size) {
    if (!WEFT_RESERVE(reply->pool, reply->text, reply->text.count + size))
        return;
    memcpy(reply->text.items + reply->text.count, bytes, size);
    reply->text.count += size;
}

bool weft_reply_open(weft_reply *reply, const weft_handle *handle, weft_error *error) {
    *reply = (weft_reply){.pool = weft_handle_scratch(handle, error)};
    if (!reply->pool)
        return false;
    if (!WEFT_RESERVE(reply->pool, reply->text, FIRST_ROOM)) {
        weft_pool_ok(reply->pool, error);
        weft_pool_free(reply->pool);
        return false;
    }
    put(reply, (const char *)&reply->pool, HEADER);
    return true;
}

char *weft_reply_close(weft_reply *reply, weft_error *error) {
    put(reply, "", 1);
    if (weft_pool_ok(reply->pool, error))
        return reply->text.items + HEADER;
    weft_pool_free(reply->pool);
    return NULL;
}

void weft_free(char *text) {
    weft_pool *pool = NULL;
    if (text)
        memcpy(&pool, text - HEADER, HEADER);
    weft_pool_free(pool);
}

void weft_reply_raw(weft_reply *reply, const char *text) {
    put(reply, text, strlen(text));
}

static void put_quoted(weft_reply *reply, const char *text) {
    put(reply, "\"", 1);
    for (; *text; text++) {
        char escape[8];
        if (*text == '"' || *text == '\\')
            put(reply, "\\", 1);
        if ((unsigned char)*text < ' ')
            put(reply, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", *text));
        else
            put(reply, text, 1);
    }
    put(reply, "\"", 1);
}

static void start_value(weft_reply *reply, const char *key) {
    if (reply->text.count > HEADER && !strchr("{[", reply->text.items[reply->text.count - 1]))
        put(reply, ",", 1);
    if (!key)
        return;
    put_quoted(reply, key);
    put(reply, ":", 1);
}

void weft_reply_begin(weft_reply *reply, const char *key, char bracket) {
    start_value(reply, key);
    put(reply, &bracket, 1);
}

void weft_reply_end(weft_reply *reply, char bracket) {
    put(reply, &bracket, 1);
}

void weft_reply_text(weft_reply *reply, const char *key, const char *text) {
    if (!text)
        return;
    start_value(reply, key);
    put_quoted(reply, text);
}

void weft_reply_sentence(weft_reply *reply, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *sentence = WEFT_NEW(reply->pool, char, size);
    if (!sentence)
        return;
    va_start(arguments, format);
    vsnprintf(sentence, size, format, arguments);
    va_end(arguments);
    weft_reply_text(reply, key, sentence);
    weft_release(reply->pool, sentence);
}

void weft_reply_flag(weft_reply *reply, const char *key, bool flag) {
    start_value(reply, key);
    weft_reply_raw(reply, flag ? "true" : "false");
}

void weft_reply_count(weft_reply *reply, const char *key, uint64_t count) {
    char digits[24];
    start_value(reply, key);
    put(reply, digits, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, count));
}

void weft_reply_integer(weft_reply *reply, const char *key, int64_t number) {
    char digits[24];
    start_value(reply, key);
    put(reply, digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, number));
}

// The host's locale may have a decimal comma.
static void put_fraction(weft_reply *reply, const char *key, char *digits) {
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    start_value(reply, key);
    weft_reply_raw(reply, digits);
}

void weft_reply_share(weft_reply *reply, const char *key, double share) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", share);
    if (strtod(digits, NULL) != share)
        snprintf(digits, sizeof digits, "%.17g", share);
    put_fraction(reply, key, digits);
}

void weft_reply_seconds(weft_reply *reply, const char *key, double seconds) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6f", seconds);
    put_fraction(reply, key, digits);
}

void weft_reply_point(weft_reply *reply, const char *key, weft_point point, bool layered) {
    weft_reply_begin(reply, key, '[');
    weft_reply_count(reply, NULL, (uint64_t)point.x);
    weft_reply_count(reply, NULL, (uint64_t)point.y);
    if (layered)
        weft_reply_count(reply, NULL, (uint64_t)point.z);
    weft_reply_end(reply, ']');
}

void weft_reply_cell(weft_reply *reply, const char *key, const weft_topology *topology,
                     weft_cell cell) {
    if (cell != WEFT_NONE)
        weft_reply_point(reply, key, weft_topology_point(topology, cell),
                         weft_topology_grid(topology) == WEFT_GRID_CUBE);
}

weft_phrase weft_at_cell(const weft_topology *topology, weft_cell cell) {
    weft_phrase phrase = {""};
    char name[WEFT_POINT_NAME_SIZE];
    if (cell != WEFT_NONE)
        snprintf(phrase.text, sizeof phrase.text, " at cell %s",
                 weft_name_point(weft_topology_point(topology, cell),
                                 weft_topology_grid(topology) == WEFT_GRID_CUBE, name));
    return phrase;
}
