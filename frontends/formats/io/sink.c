// Putting bytes into sinks, and the sinks for memory and for streams.
#include "sink.h"

#include <stdarg.h>

bool weft_put(weft_sink *sink, const void *bytes, size_t size) {
    if (size > 0 && !sink->failed)
        sink->failed = !sink->write(sink->user, bytes, size);
    return !sink->failed;
}

bool weft_put_text(weft_sink *sink, const char *text) {
    return weft_put(sink, text, text ? strlen(text) : 0);
}

bool weft_put_char(weft_sink *sink, int byte) {
    return weft_put(sink, &(unsigned char){(unsigned char)byte}, 1);
}

bool weft_put_format(weft_sink *sink, const char *format, ...) {
    char room[256], *text = room;
    weft_pool *pool = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room, sizeof room, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof room) {
        pool = weft_pool_new(sink->allocator);
        text = pool ? WEFT_NEW(pool, char, (size_t)length + 1) : NULL;
        va_start(arguments, format);
        length = text ? vsnprintf(text, (size_t)length + 1, format, arguments) : -1;
        va_end(arguments);
    }
    if (length < 0)
        sink->failed = true;
    else
        weft_put(sink, text, (size_t)length);
    weft_pool_free(pool);
    return !sink->failed;
}

static bool append(void *user, const void *bytes, size_t size) {
    weft_buffer *buffer = user;
    size_t count = buffer->bytes.count;
    buffer->overflowed = size > (buffer->limit ? buffer->limit : SIZE_MAX - 1) - count;
    if (buffer->overflowed || !WEFT_RESERVE(buffer->pool, buffer->bytes, count + size + 1))
        return false;
    memcpy(buffer->bytes.items + count, bytes, size);
    buffer->bytes.count += size;
    buffer->bytes.items[buffer->bytes.count] = '\0';
    return true;
}

weft_sink weft_buffer_sink(weft_buffer *buffer) {
    return (weft_sink){
        .write = append, .user = buffer, .allocator = weft_pool_allocator(buffer->pool)};
}

weft_text weft_buffer_text(const weft_buffer *buffer) {
    return (weft_text){buffer->bytes.items ? buffer->bytes.items : "", buffer->bytes.count};
}

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

weft_sink weft_stream_sink(FILE *stream) {
    return (weft_sink){.write = write_to_stream, .user = stream};
}
