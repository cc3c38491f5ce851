// The parts of weft world.
#ifndef WEFT_CLI_WORLD_H
#define WEFT_CLI_WORLD_H

#include <weft/world.h>

#include "run.h"

// Of a region. It bounds the memory that a row of blocks takes.
enum { MAX_REGION_SIDE = 1 << 16 };

// Reads X,Y,WxH or X,Y,WxHxD. Without a D the depth is 0.
bool read_region(const char *text, weft_rect *region, int32_t *depth, weft_error *error);

// A region of a world, made a band of rows at a time by several threads.
struct feed;

// The feed lives in the run's pool. With `streamed`, a large region takes several bands; without,
// it is one. Returns NULL if out of memory.
struct feed *feed_open(struct run *run, const weft_world *world, weft_rect region, bool streamed,
                       weft_error *error);
void feed_close(struct feed *feed);

// A weft_row_reader. If there is only one band, the first row leads on to all the others.
const uint32_t *feed_row(void *user, uint32_t y, weft_error *error);

bool feed_is_whole(const struct feed *feed);

// The blocks that overlap the rows made so far.
weft_world_tally feed_tally(const struct feed *feed);

#endif
