// Error messages, and the version to report with them.
#include <stdarg.h>
#include <stdio.h>

#include <weft/support.h>

const char *weft_version(void) {
    return WEFT_VERSION;
}

bool weft_error_set(weft_error *error, weft_status status, const char *format, ...) {
    if (!error)
        return false;
    // Written aside first, because the arguments may include the old message.
    weft_error written = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    *error = written;
    return false;
}

bool weft_error_prefix(weft_error *error, const char *format, ...) {
    if (!error)
        return false;
    // At most half the message, so that a long path cannot push out the cause.
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return weft_error_set(error, error->status, "%s: %s", place, error->message);
}
