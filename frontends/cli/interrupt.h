// Ctrl-C and its kin. A signal only raises a flag, so that the program can tidy up before it ends.
#ifndef WEFT_CLI_INTERRUPT_H
#define WEFT_CLI_INTERRUPT_H

#include <stdbool.h>
#include <stdio.h>

// A few milliseconds of work: the progress bar keeps moving, and looking at it costs nothing.
enum { STEP_BUDGET = 1 << 16 };

void interrupt_catch(void);
bool interrupted(void);

// Until the next call, a signal makes writing to `stream` fail, which cuts a long write short.
// NULL is no stream.
void interrupt_breaks(FILE *stream);

// If a signal came, ends the program by it: only then does a shell stop the loop that runs weft.
void interrupt_finish(void);

#endif
