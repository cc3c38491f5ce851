// The time, for progress and statistics.
#ifndef WEFT_CLI_CLOCK_H
#define WEFT_CLI_CLOCK_H

// On the monotonic clock, so only differences mean anything.
double clock_seconds(void);

#endif
