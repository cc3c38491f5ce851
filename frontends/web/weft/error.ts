// The one kind of error that the wrapper throws.

export type ErrorKind =
    /** Memory ran out. */
    | "memory"
    /** A model or an argument makes no sense. */
    | "input"
    /** The input is beyond a stated limit. */
    | "limit"
    /** The model names a file that was not given. */
    | "file"
    /** A pin or a collapse contradicts what already holds. */
    | "refused"
    /** `generate` has proved that there is no map. */
    | "impossible"
    /** `generate` has reached its limit on work. */
    | "gave-up";

export class WeftError extends Error {
    override readonly name = "WeftError";
    readonly kind: ErrorKind;

    constructor(kind: ErrorKind, message: string) {
        super(message);
        this.kind = kind;
    }
}
