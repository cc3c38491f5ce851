// Standard error: messages and, on a terminal, a progress bar that makes way for them.
#ifndef WEFT_CLI_CONSOLE_H
#define WEFT_CLI_CONSOLE_H

#include <weft/support.h>

struct console {
    bool terminal;
    double next_draw; // in seconds on the monotonic clock
    int drawn;        // the width of the bar that is showing, or 0
};

struct console console_open(void);

// Writes "weft: ", the message and a newline.
void console_say(struct console *console, const char *format, ...) WEFT_PRINTF(2, 3);

// Whether it is time to draw the bar. A short run never gets that far.
bool console_wants_progress(const struct console *console);

// `done` is from 0 to 1. The label must be ASCII.
void console_progress(struct console *console, const char *label, double done);

// Takes the bar off the screen, before anything else is written there.
void console_clear(struct console *console);

#endif
