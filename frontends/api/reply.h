// A reply: a text that is built for the caller, usually JSON.
//
// Running out of memory sticks to the reply's pool, and shows when it is closed. Wherever there is
// a `key`, NULL adds an item to a list, or starts the document.
#ifndef WEFT_API_REPLY_H
#define WEFT_API_REPLY_H

#include <weft/topology.h>

#include "handle.h"

typedef struct weft_reply {
    weft_pool *pool; // the caller may use it for scratch, which lasts until weft_free
    WEFT_ARRAY(char) text;
} weft_reply;

bool weft_reply_open(weft_reply *reply, const weft_handle *handle, weft_error *error);

// Returns the text for weft_free, or NULL if the pool has an error.
char *weft_reply_close(weft_reply *reply, weft_error *error);

// Adds text as it is.
void weft_reply_raw(weft_reply *reply, const char *text);

// `bracket` starts or ends an object or a list.
void weft_reply_begin(weft_reply *reply, const char *key, char bracket);
void weft_reply_end(weft_reply *reply, char bracket);

// A NULL text adds nothing, not even the key.
void weft_reply_text(weft_reply *reply, const char *key, const char *text);
void weft_reply_sentence(weft_reply *reply, const char *key, const char *format, ...)
    WEFT_PRINTF(3, 4);
void weft_reply_flag(weft_reply *reply, const char *key, bool flag);
void weft_reply_count(weft_reply *reply, const char *key, uint64_t count);
void weft_reply_integer(weft_reply *reply, const char *key, int64_t number);
void weft_reply_share(weft_reply *reply, const char *key, double share);
void weft_reply_seconds(weft_reply *reply, const char *key, double seconds);
void weft_reply_point(weft_reply *reply, const char *key, weft_point point, bool layered);

// WEFT_NONE adds nothing.
void weft_reply_cell(weft_reply *reply, const char *key, const weft_topology *topology,
                     weft_cell cell);

typedef struct weft_phrase {
    char text[64];
} weft_phrase;

// " at cell [3, 4]" for a sentence, or nothing for WEFT_NONE.
weft_phrase weft_at_cell(const weft_topology *topology, weft_cell cell);

#endif
