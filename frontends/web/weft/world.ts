// A world: a map without end, of which any region can be had on its own.
import { checkedBlockSize, checkedOrigin, checkedSeed, checkedSize } from "./arguments.js";
import type { Design } from "./design.js";
import { WeftError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { Runtime } from "./runtime.js";
import type { Point, Size, Tally, WorldOptions } from "./types.js";

// Those values of weft_outcome that are no fault of the input.
const NO_WORLD: Record<number, "impossible" | "gave-up"> = { 2: "impossible", 4: "gave-up" };

function open(runtime: Runtime, design: Pointer, seed: bigint, blockSize: number): Pointer {
    let world = 0;
    const [outcome = 0] = new Uint32Array(
        runtime.receive(4, (to) => {
            world = runtime.exports.worldNew(design, seed, blockSize, to);
        }),
    );
    try {
        return runtime.check(world);
    } catch (error) {
        const kind = NO_WORLD[outcome];
        throw kind ? new WeftError(kind, (error as Error).message) : error;
    }
}

/** Its regions agree with each other, and with those of `weft world`. */
export class World {
    readonly design: Design;
    readonly seed: bigint;
    /** Regions whose corners are multiples of this are the cheapest. */
    readonly blockSize: number;
    readonly #runtime: Runtime;
    readonly #onFree: () => void;
    #pointer: Pointer;

    /** @internal */
    constructor(
        runtime: Runtime,
        design: Design,
        loaded: Pointer,
        options: WorldOptions,
        onFree: () => void,
    ) {
        this.design = design;
        this.seed = checkedSeed(options.seed);
        this.#runtime = runtime;
        this.#onFree = onFree;
        this.#pointer = open(runtime, loaded, this.seed, checkedBlockSize(options.blockSize));
        this.blockSize = runtime.exports.worldBlockSize(this.#pointer);
    }

    #region(at: Point, size: Size): [Pointer, bigint, bigint, number, number] {
        if (!this.#pointer) throw new WeftError("input", "the world has been freed");
        const [width, height] = checkedSize(size);
        return [this.#pointer, ...checkedOrigin(at), width, height];
    }

    /** Indices into the design's palette, row by row, through the design's whole depth. */
    cells(at: Point, size: Size): Uint32Array<ArrayBuffer> {
        const runtime = this.#runtime;
        const region = this.#region(at, size);
        const count = size[0] * size[1] * (this.design.size[2] ?? 1);
        return new Uint32Array(
            runtime.receive(4 * count, (to) =>
                runtime.check(runtime.exports.worldRead(...region, to)),
            ),
        );
    }

    /** Counts the blocks whose north-west corner is in the region. It is quick after `cells`. */
    tally(at: Point, size: Size): Tally {
        const runtime = this.#runtime;
        const region = this.#region(at, size);
        const [blocks = 0, retries = 0, fallbacks = 0] = new Float64Array(
            runtime.receive(3 * 8, (to) =>
                runtime.check(runtime.exports.worldTally(...region, to)),
            ),
        );
        return { blocks, retries, fallbacks };
    }

    free(): void {
        if (this.#pointer) this.#runtime.exports.worldFree(this.#pointer);
        this.#pointer = 0;
        this.#onFree();
    }
}
