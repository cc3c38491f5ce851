// A world: a map without end, of which any region can be had on its own.
import { checkedBlockSize, checkedOrigin, checkedSeed, checkedSize } from "./arguments.js";
import type { Design } from "./design.js";
import { WeftError } from "./error.js";
import type { Pointer, Region } from "./exports.js";
import { NULL, outcomeOf, type Runtime } from "./runtime.js";
import type { Point, Size, Tally, WorldOptions } from "./types.js";

function open(runtime: Runtime, generator: Pointer, seed: bigint, options: WorldOptions): Pointer {
    let world = NULL;
    const [state = 0] = new Uint32Array(
        runtime.withJson({ block_size: checkedBlockSize(options.blockSize) }, (more) =>
            runtime.receive(4, (to) => {
                world = runtime.exports.weft_endless_new(generator, seed, more, to, runtime.error);
                // The state is wanted even if there is no world.
                return 1;
            }),
        ),
    );
    if (world) return world;
    const outcome = outcomeOf(state);
    throw runtime.failure(outcome === "impossible" || outcome === "gave-up" ? outcome : undefined);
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
        this.#pointer = open(runtime, loaded, this.seed, options);
        this.blockSize = runtime.exports.weft_endless_block_size(this.#pointer);
    }

    #region(at: Point, size: Size): Region {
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
                runtime.exports.weft_endless_cells(...region, to, count, runtime.error),
            ),
        );
    }

    /** Counts the blocks whose north-west corner is in the region. It is quick after `cells`. */
    tally(at: Point, size: Size): Tally {
        const runtime = this.#runtime;
        const region = this.#region(at, size);
        return runtime.takeJson(runtime.exports.weft_endless_tally(...region, runtime.error));
    }

    free(): void {
        this.#runtime.exports.weft_endless_free(this.#pointer);
        this.#pointer = NULL;
        this.#onFree();
    }
}
