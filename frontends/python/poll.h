// Lets Python interrupt weft without slowing it down.
//
// weft asks about an interrupt every millisecond or so. To answer, Python needs its lock, and waits
// 5 ms for that whenever another thread is busy. So most questions are answered here.
#ifndef WEFT_PYTHON_POLL_H
#define WEFT_PYTHON_POLL_H

#include <weft/weft.h>

// An interrupt callback. `ask` points to a pointer to Python's, to which it passes a few questions
// a second.
WEFT_API bool weft_python_poll(void *ask);

// Has this thread's next question passed on.
WEFT_API void weft_python_hurry(void);

#endif
