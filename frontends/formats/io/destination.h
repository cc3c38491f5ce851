// Where a written map goes. Some formats write further files beside it.
#ifndef WEFT_IO_DESTINATION_H
#define WEFT_IO_DESTINATION_H

#include "sink.h"

typedef struct weft_destination {
    weft_sink sink;
    // Starts a further file, or fills `error`. `role`, such as "its sheet of tiles", is for that
    // error. The function is NULL where there can be only one file.
    bool (*open_beside)(void *user, const char *path, const char *role, weft_sink *sink,
                        weft_error *error);
    void *user;
} weft_destination;

#endif
