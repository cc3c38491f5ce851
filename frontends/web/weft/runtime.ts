// One instance of the WebAssembly module, and the passing of data to and from it.
import { type ErrorKind, WeftError } from "./error.js";
import type { Exports, Pointer } from "./exports.js";
import type { Files, Picture } from "./types.js";

// In the order of weft_status, after WEFT_OK.
const ERROR_KINDS: readonly ErrorKind[] = ["memory", "input", "limit", "file", "refused"];
const WASI_NOT_SUPPORTED = 58;
const MAX_BLOCK_BYTES = 2 ** 31 - 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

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
    #files = new Map<string, Uint8Array>();

    static async start(wasm: BufferSource): Promise<Runtime> {
        const runtime = new Runtime();
        const { instance } = await WebAssembly.instantiate(wasm, runtime.#imports());
        runtime.exports = instance.exports as unknown as Exports;
        runtime.exports._initialize();
        return runtime;
    }

    #imports(): WebAssembly.Imports {
        const file = (path: Pointer): Uint8Array | undefined => this.#files.get(this.text(path));
        const unsupported = (): number => WASI_NOT_SUPPORTED;
        return {
            weft: {
                fileSize: (path: Pointer): number => file(path)?.length ?? -1,
                readFile: (path: Pointer, to: Pointer): void =>
                    this.#view(to).set(file(path) ?? []),
            },
            wasi_snapshot_preview1: {
                clock_time_get: (_clock: number, _precision: bigint, to: Pointer): number => {
                    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
                    new DataView(this.exports.memory.buffer).setBigUint64(
                        to >>> 0,
                        nanoseconds,
                        true,
                    );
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

    /** Throws the module's latest error if a call has returned false or NULL. */
    check(result: number): number {
        if (result) return result;
        const error = this.exports.error();
        const status = this.#view(error)[0] ?? 0;
        throw new WeftError(ERROR_KINDS[status - 1] ?? "input", this.text(error + 4));
    }

    copy(from: Pointer, size: number): ArrayBuffer {
        return this.#view(from).slice(0, size).buffer;
    }

    text(from: Pointer): string {
        const bytes = this.#view(from);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Parses and releases a text that a call has returned. */
    takeJson<Value>(result: Pointer): Value {
        const text = this.text(this.check(result));
        this.exports.release(result);
        return JSON.parse(text);
    }

    #withBlock<Result>(size: number, use: (block: Pointer) => Result): Result {
        if (size > MAX_BLOCK_BYTES) throw new WeftError("limit", "that would take over 2 GiB");
        const block = this.check(this.exports.allocate(size));
        try {
            return use(block);
        } finally {
            this.exports.release(block);
        }
    }

    /** The bytes that `fill` leaves in a block. */
    receive(size: number, fill: (block: Pointer) => void): ArrayBuffer {
        return this.#withBlock(size, (block) => {
            fill(block);
            return this.copy(block, size);
        });
    }

    withText<Result>(text: string, use: (block: Pointer, size: number) => Result): Result {
        const bytes = encoder.encode(`${text}\0`);
        return this.#withBlock(bytes.length, (block) => {
            this.#view(block).set(bytes);
            return use(block, bytes.length - 1);
        });
    }

    withNames<Result>(names: readonly string[], use: (list: Pointer) => Result): Result {
        return this.withText(names.map((name) => `${name}\0`).join(""), use);
    }

    withFiles<Result>(files: Files, use: () => Result): Result {
        this.#files = new Map(
            Object.entries(files).map(([path, file]) => [path, encodeFile(file)]),
        );
        try {
            return use();
        } finally {
            this.#files.clear();
        }
    }
}
