// A sink: where bytes go, be it memory, a stream or a caller's function.
#ifndef WEFT_IO_SINK_H
#define WEFT_IO_SINK_H

#include <stdio.h>

#include "../../model/design/utf8.h"

// Once `write` has returned false the sink has failed, and drops whatever follows. So a writer need
// not check each call: whoever made the sink reports the failure.
typedef struct weft_sink {
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
    const weft_allocator *allocator; // for long formatted texts; may be NULL
    bool failed;
    // Optional: whether the write should end. One that works long between bytes asks, and fails.
    bool (*interrupted)(void *user);
} weft_sink;

// These return whether the sink is still sound.
bool weft_put(weft_sink *sink, const void *bytes, size_t size);
bool weft_put_text(weft_sink *sink, const char *text); // NULL counts as empty
bool weft_put_char(weft_sink *sink, int byte);
bool weft_put_format(weft_sink *sink, const char *format, ...) WEFT_PRINTF(2, 3);

// Bytes that gather in a pool. Start from `{.pool = pool}`.
typedef struct weft_buffer {
    weft_pool *pool;
    size_t limit;    // 0 for none
    bool overflowed; // the sink failed at the limit; otherwise its pool ran out of memory
    WEFT_ARRAY(char) bytes;
} weft_buffer;

weft_sink weft_buffer_sink(weft_buffer *buffer);
weft_text weft_buffer_text(const weft_buffer *buffer);

// It neither flushes the stream nor closes it.
weft_sink weft_stream_sink(FILE *stream);

#endif
