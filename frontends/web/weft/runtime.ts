// One instance of the WebAssembly module, and the passing of data to and from it.
import { type ErrorKind, WeftError } from "./error.js";
import type { Exports, Pointer, State } from "./exports.js";
import type { Files, Outcome, Picture } from "./types.js";

// In the order of weft_status, after WEFT_OK.
const ERROR_KINDS: readonly ErrorKind[] = ["memory", "input", "limit", "file", "refused"];
// In the order of weft_state. The gap is for puzzles, and what comes after the last is an error.
const OUTCOMES = ["running", "solved", "impossible", undefined, "gave-up"] as const;
// A weft_error is a status of four bytes, and then its message.
const ERROR_BYTES = 512;
const WASI_NOT_SUPPORTED = 58;
const MAX_BLOCK_BYTES = 2 ** 31 - 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const NULL: Pointer = 0;

interface Block {
    readonly start: Pointer;
    readonly size: number;
}

export function outcomeOf(state: State): Outcome | undefined {
    return OUTCOMES[state];
}

// Without a picture library, weft takes a picture as its width and height and then its pixels.
function encodeFile(file: string | Picture): Uint8Array {
    if (typeof file === "string") return encoder.encode(file);
    if (!ArrayBuffer.isView(file?.data))
        throw new WeftError("input", "a file must be a string, or a picture's decoded pixels");
    const bytes = new Uint8Array(8 + file.data.length);
    new Uint32Array(bytes.buffer, 0, 2).set([file.width, file.height]);
    bytes.set(file.data, 8);
    return bytes;
}

export class Runtime {
    // Set by `start`: the imports that instantiation needs refer to the runtime already.
    exports!: Exports;
    /** The weft_error that every call is given. */
    error: Pointer = NULL;
    /** It reads the files that are given to `withFiles`. */
    context: Pointer = NULL;
    readonly #files = new Map<string, Block>();

    static async start(wasm: BufferSource): Promise<Runtime> {
        const runtime = new Runtime();
        const { instance } = await WebAssembly.instantiate(wasm, runtime.#imports());
        runtime.exports = instance.exports as unknown as Exports;
        runtime.exports._initialize();
        runtime.error = runtime.#allocate(ERROR_BYTES);
        runtime.context = runtime.check(runtime.exports.weft_context_new(NULL, runtime.error));
        runtime.exports.use_host_files(runtime.context);
        return runtime;
    }

    #imports(): WebAssembly.Imports {
        const unsupported = (): number => WASI_NOT_SUPPORTED;
        return {
            weft: {
                readFile: (_user: Pointer, path: Pointer, size: Pointer): Pointer => {
                    const file = this.#files.get(this.text(path));
                    this.#fields(size).setUint32(0, file?.size ?? 0, true);
                    return file?.start ?? NULL;
                },
            },
            wasi_snapshot_preview1: {
                clock_time_get: (_clock: number, _precision: bigint, to: Pointer): number => {
                    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
                    this.#fields(to).setBigUint64(0, nanoseconds, true);
                    return 0;
                },
                fd_close: unsupported,
                fd_seek: unsupported,
                fd_write: unsupported,
            },
        };
    }

    // Views are never kept, since they are emptied when the memory grows.
    #view(from: Pointer): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.exports.memory.buffer, from >>> 0);
    }

    #fields(from: Pointer): DataView {
        return new DataView(this.exports.memory.buffer, from >>> 0);
    }

    /** The error of the latest call that failed. */
    failure(kind?: ErrorKind): WeftError {
        const status = this.#fields(this.error).getUint32(0, true);
        const message = this.text(this.error + 4);
        return new WeftError(kind ?? ERROR_KINDS[status - 1] ?? "input", message);
    }

    /** Throws if a call has returned false or NULL. */
    check(result: number): number {
        if (result) return result;
        throw this.failure();
    }

    text(from: Pointer): string {
        const bytes = this.#view(from);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Parses and releases a text that a call has returned. */
    takeJson<Value>(result: Pointer): Value {
        const text = this.text(this.check(result));
        this.exports.weft_free(result);
        return JSON.parse(text);
    }

    #allocate(size: number): Pointer {
        if (size > MAX_BLOCK_BYTES) throw new WeftError("limit", "that would take over 2 GiB");
        const block = this.exports.malloc(Math.max(size, 1));
        if (block) return block;
        throw new WeftError("memory", "out of memory");
    }

    #send(bytes: Uint8Array): Block {
        const start = this.#allocate(bytes.length);
        this.#view(start).set(bytes);
        return { start, size: bytes.length };
    }

    /** The bytes that `fill` leaves in a block. Throws if it returns false. */
    receive(size: number, fill: (block: Pointer) => number): ArrayBuffer {
        const block = this.#allocate(size);
        try {
            this.check(fill(block));
            return this.#view(block).slice(0, size).buffer;
        } finally {
            this.exports.free(block);
        }
    }

    /** Parses the JSON file that `write` puts into an output. Throws if it returns false. */
    receiveJson<Value>(write: (output: Pointer) => number): Value {
        const output = this.check(this.exports.weft_output_to_memory(NULL, this.error));
        try {
            this.check(write(output));
            return JSON.parse(this.text(this.exports.weft_output_bytes(output, 0, NULL)));
        } finally {
            this.exports.weft_output_free(output);
        }
    }

    withText<Result>(text: string, use: (text: Pointer, size: number) => Result): Result {
        const { start, size } = this.#send(encoder.encode(`${text}\0`));
        try {
            return use(start, size - 1);
        } finally {
            this.exports.free(start);
        }
    }

    withJson<Result>(value: object, use: (text: Pointer) => Result): Result {
        return this.withText(JSON.stringify(value), use);
    }

    // The files are copied in beforehand, since an exception must not pass through the C code.
    withFiles<Result>(files: Files, use: () => Result): Result {
        try {
            for (const [path, file] of Object.entries(files))
                this.#files.set(path, this.#send(encodeFile(file)));
            return use();
        } finally {
            for (const { start } of this.#files.values()) this.exports.free(start);
            this.#files.clear();
        }
    }
}
