// Passes on some of weft's questions about an interrupt.
#include "poll.h"

#include <time.h>

enum { PERIODS_PER_SECOND = 20, NANOSECONDS = 1000000000 };

// The period in which Python last said that this thread may go on, or 0.
static _Thread_local int64_t cleared;

static int64_t present_period(void) {
    struct timespec now;
    if (!timespec_get(&now, TIME_UTC))
        return 0;
    return (int64_t)now.tv_sec * PERIODS_PER_SECOND +
           now.tv_nsec / (NANOSECONDS / PERIODS_PER_SECOND);
}

bool weft_python_poll(void *ask) {
    int64_t period = present_period();
    if (period != 0 && period == cleared)
        return false;
    if ((*(weft_interrupt_callback **)ask)(NULL))
        return true;
    cleared = period;
    return false;
}

void weft_python_hurry(void) {
    cleared = 0;
}
