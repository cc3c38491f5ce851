// Messages and the progress bar.
#include "console.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "clock.h"

static const double FIRST_DRAW_SECONDS = 0.5, REDRAW_SECONDS = 0.1;
enum { BAR_WIDTH = 30, LINE_WIDTH = 80 };

static size_t line_width(void) {
    struct winsize window;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col;
    return known ? WEFT_MIN(window.ws_col, LINE_WIDTH) : LINE_WIDTH;
}

struct console console_open(void) {
    return (struct console){.terminal = isatty(STDERR_FILENO),
                            .next_draw = clock_seconds() + FIRST_DRAW_SECONDS};
}

void console_say(struct console *console, const char *format, ...) {
    char message[2 * sizeof(weft_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // A name from a file must not be able to send commands to the terminal.
    for (char *letter = message; *letter; letter++)
        if (iscntrl((unsigned char)*letter))
            *letter = '?';
    console_clear(console);
    fprintf(stderr, "weft: %s\n", message);
}

bool console_wants_progress(const struct console *console) {
    return console->terminal && clock_seconds() >= console->next_draw;
}

void console_progress(struct console *console, const char *label, double done) {
    char bar[BAR_WIDTH + 1] = "", line[LINE_WIDTH];
    memset(bar, '#', (size_t)(done * BAR_WIDTH));
    // The last column stays free, because a line that wraps cannot be drawn over.
    snprintf(line, line_width(), "%3d%% [%-*s] %s", (int)(done * 100), BAR_WIDTH, bar, label);
    console->drawn = fprintf(stderr, "\r%-*s", console->drawn, line) - 1;
    console->next_draw = clock_seconds() + REDRAW_SECONDS;
}

void console_clear(struct console *console) {
    if (console->drawn > 0)
        fprintf(stderr, "\r%*s\r", console->drawn, "");
    console->drawn = 0;
}
