// For sliders, drags and typing, which change their minds faster than a map can be started.

/** Runs `task` on one value at a time, and of those that wait keeps only the latest. */
export function latestOnly<Value>(
    task: (value: Value) => Promise<void>,
): (value: Value) => Promise<void> {
    const waiting: Value[] = [];
    let busy = false;
    return async (value) => {
        waiting[0] = value;
        if (busy) return;
        busy = true;
        try {
            while (waiting.length) await task(waiting.pop() as Value);
        } finally {
            busy = false;
        }
    };
}
