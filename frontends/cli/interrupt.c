// Catching the signals that ask the program to end.
#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include <weft/support.h>

static atomic_int caught, fragile_descriptor = -1;

static void on_signal(int number) {
    int saved_errno = errno;
    caught = number;
    // Closing the descriptor would let another file take its number, so it becomes read-only.
    int read_only = fragile_descriptor < 0 ? -1 : open("/dev/null", O_RDONLY);
    if (read_only >= 0) {
        dup2(read_only, fragile_descriptor);
        close(read_only);
    }
    errno = saved_errno;
}

void interrupt_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    // Without SA_RESTART, waiting for input or for a pipe ends too.
    struct sigaction action = {.sa_handler = on_signal}, inherited;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < WEFT_LENGTH(numbers); i++)
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    // A file past the size limit is then an error in writing, as a full disk is.
    signal(SIGXFSZ, SIG_IGN);
}

bool interrupted(void) {
    return caught;
}

void interrupt_breaks(FILE *stream) {
    fragile_descriptor = stream ? fileno(stream) : -1;
}

void interrupt_finish(void) {
    if (!caught)
        return;
    // A reader that has seen enough, as `head` does, is no news.
    if (caught != SIGPIPE)
        fputs("weft: interrupted\n", stderr);
    signal(caught, SIG_DFL);
    raise(caught);
}
