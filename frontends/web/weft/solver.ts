// A solver: the search for one map, which can be watched and steered.
import { cellOf, checkedPose, checkedSeed, checkedSize } from "./arguments.js";
import type { Design } from "./design.js";
import { WeftError } from "./error.js";
import type { Pointer, State } from "./exports.js";
import { NULL, outcomeOf, type Runtime } from "./runtime.js";
import type * as data from "./types.js";

// The units of work between looks at the clock: a fraction of a millisecond.
const SLICE = 2048n;
const ANY_POSE = -1;

/** In `cells()`, a cell that could still show several poses. */
export const UNDECIDED = -1;
/** In `regions()`, a cell that is undecided or cannot be walked on. */
export const NO_REGION = -1;

/** What is used of the result of weft_wave_conflict. */
interface ConflictReport {
    readonly cell?: data.Point;
    readonly constraint?: string;
    readonly message?: string;
}

/** However the search is split into steps and runs, a seed gives the same map. */
export class Solver {
    readonly design: Design;
    readonly #runtime: Runtime;
    readonly #onFree: () => void;
    readonly #cellCount: number;
    #pointer: Pointer;
    #seed: bigint;
    #outcome: data.Outcome = "running";

    /** @internal */
    constructor(
        runtime: Runtime,
        design: Design,
        loaded: Pointer,
        options: data.SolverOptions,
        onFree: () => void,
    ) {
        const [width, height, depth = 1] = design.size;
        this.design = design;
        this.#runtime = runtime;
        this.#onFree = onFree;
        this.#cellCount = width * height * depth;
        this.#seed = checkedSeed(options.seed);
        this.#pointer = runtime.check(
            runtime.exports.weft_wave_new(loaded, this.#seed, NULL, runtime.error),
        );
        this.#propagate();
    }

    get #live(): Pointer {
        if (this.#pointer) return this.#pointer;
        throw new WeftError("input", "the solver has been freed");
    }

    #note(state: State): data.Outcome {
        const outcome = outcomeOf(state);
        if (!outcome) throw this.#runtime.failure();
        this.#outcome = outcome;
        return outcome;
    }

    #propagate(): data.Outcome {
        const { exports, error } = this.#runtime;
        return this.#note(exports.weft_wave_propagate(this.#live, error));
    }

    // A refused change may still have moved the search on, so the outcome is renewed either way.
    #afterChange(accepted: number): data.Outcome {
        const refusal = accepted ? undefined : this.#runtime.failure();
        this.#propagate();
        if (refusal) throw refusal;
        return this.#outcome;
    }

    #cell(at: data.Point): number {
        return cellOf(at, this.design.size);
    }

    get seed(): bigint {
        return this.#seed;
    }

    get outcome(): data.Outcome {
        return this.#outcome;
    }

    /** Searches to the end. */
    solve(): data.Outcome {
        const { exports, error } = this.#runtime;
        if (this.#outcome === "running") this.#note(exports.weft_wave_solve(this.#live, error));
        return this.#outcome;
    }

    /** Searches for about that long, and always gets somewhere. */
    runFor(milliseconds: number): data.Outcome {
        const { exports, error } = this.#runtime;
        const end = performance.now() + milliseconds;
        do this.#note(exports.weft_wave_step(this.#live, SLICE, error));
        while (this.#outcome === "running" && performance.now() < end);
        return this.#outcome;
    }

    /** Makes one decision and follows it through, with any backtracking that it takes. */
    step(): data.Outcome {
        const { exports, error } = this.#runtime;
        return this.#note(exports.weft_wave_decide(this.#live, error));
    }

    /** Takes back the latest decision. Returns false if the search remembers none. */
    undo(): boolean {
        const undone = this.#runtime.exports.weft_wave_undo(this.#live);
        this.#propagate();
        return Boolean(undone);
    }

    /** Starts again, with the same pins. Without a seed, one is drawn. */
    reset(seed?: data.Seed): data.Outcome {
        this.#seed = checkedSeed(seed);
        this.#runtime.exports.weft_wave_reset(this.#live, this.#seed);
        return this.#propagate();
    }

    /**
     * Decides a cell for that pose, or for a candidate drawn by weight. The search may backtrack
     * over it as over any decision. Throws "refused" if the pose is not a candidate.
     */
    collapse(at: data.Point, pose?: number): data.Outcome {
        const wanted =
            pose === undefined ? ANY_POSE : checkedPose(pose, this.design.palette.length);
        const { exports, error } = this.#runtime;
        return this.#afterChange(
            exports.weft_wave_collapse(this.#live, this.#cell(at), wanted, error),
        );
    }

    /**
     * Holds a cell to the tiles until it is unpinned; the rest of the map stays where it can.
     * Throws "refused" if that contradicts the model or other pins, those of this cell included.
     */
    pin(at: data.Point, tiles: data.Tiles): data.Outcome {
        const runtime = this.#runtime;
        const pinned = runtime.withJson([tiles].flat(), (names) =>
            runtime.exports.weft_wave_pin(this.#live, this.#cell(at), names, runtime.error),
        );
        return this.#afterChange(pinned);
    }

    /** Removes a cell's pins. It keeps its tile for as long as the search lets it. */
    unpin(at: data.Point): data.Outcome {
        this.#runtime.exports.weft_wave_unpin(this.#live, this.#cell(at));
        return this.#propagate();
    }

    /** Makes a rectangle undecided again, for the search to fill anew. Pins stay. */
    redo(at: data.Point, size: data.Size): data.Outcome {
        const runtime = this.#runtime;
        const redone = runtime.withJson({ at, size }, (area) =>
            runtime.exports.weft_wave_redo(this.#live, area, runtime.error),
        );
        return this.#afterChange(redone);
    }

    /** Each cell's palette index or UNDECIDED, row by row. */
    cells(): Int32Array<ArrayBuffer> {
        const { exports, error } = this.#runtime;
        const poses = this.#runtime.receive(this.#cellCount * 4, (to) =>
            exports.weft_wave_cells(this.#live, to, this.#cellCount, error),
        );
        return new Int32Array(poses);
    }

    /** The poses that a cell could still show, the likeliest first. Last resorts are left out. */
    candidates(at: data.Point): data.Candidate[] {
        const { exports, error } = this.#runtime;
        const count = this.design.palette.length;
        const shares = this.#runtime.receive(count * 8, (to) =>
            exports.weft_wave_candidates(this.#live, this.#cell(at), to, count, error),
        );
        return Array.from(new Float64Array(shares), (share, pose) => ({ pose, share }))
            .filter(({ share }) => share > 0)
            .sort((a, b) => b.share - a.share);
    }

    /** The entropy of each cell's choice in bits, row by row. */
    entropy(): Float32Array<ArrayBuffer> {
        const { exports, error } = this.#runtime;
        const bits = this.#runtime.receive(this.#cellCount * 4, (to) =>
            exports.weft_wave_entropy(this.#live, to, this.#cellCount, error),
        );
        return new Float32Array(bits);
    }

    /** For each cell, a number that it shares with those it can walk to, or NO_REGION. */
    regions({ tiles = [], via = "" }: data.Way): Int32Array<ArrayBuffer> {
        const { exports, error } = this.#runtime;
        const way = { tiles: tiles.length ? tiles : undefined, via: via || undefined };
        const regions = this.#runtime.withJson(way, (text) =>
            this.#runtime.receive(this.#cellCount * 4, (to) =>
                exports.weft_wave_regions(this.#live, text, to, this.#cellCount, error),
            ),
        );
        return new Int32Array(regions);
    }

    /** Draws a square grid, with each undecided cell as the blend of its candidates. */
    picture({ tileSize = this.design.tileSize }: { tileSize?: data.Size } = {}): data.Drawing {
        const { exports, error } = this.#runtime;
        if (this.design.sideCount !== 4)
            throw new WeftError("input", "only a flat map of square cells can be drawn");
        const [cellWidth, cellHeight] = checkedSize(tileSize);
        const width = this.design.size[0] * cellWidth;
        const height = this.design.size[1] * cellHeight;
        const size = width * height * 4;
        const pixels = this.#runtime.receive(size, (to) =>
            exports.weft_wave_blend(this.#live, cellWidth, cellHeight, to, size, error),
        );
        return { width, height, data: new Uint8ClampedArray(pixels) };
    }

    map<Cells = data.Rows>(): data.TileMap<Cells> {
        const { exports, error } = this.#runtime;
        return this.#runtime.withJson({ format: "json" }, (options) =>
            this.#runtime.receiveJson((output) =>
                exports.weft_wave_write(this.#live, output, NULL, options, error),
            ),
        );
    }

    #count(name: keyof data.Stats): number {
        const { exports } = this.#runtime;
        return Number(
            this.#runtime.withText(name, (text) => exports.weft_wave_count(this.#live, text)),
        );
    }

    stats(): data.Stats {
        return {
            decisions: this.#count("decisions"),
            conflicts: this.#count("conflicts"),
            backtracks: this.#count("backtracks"),
            restarts: this.#count("restarts"),
            retractions: this.#count("retractions"),
        };
    }

    /** After the outcome "impossible", this says why. */
    lastConflict(): data.Conflict | undefined {
        const { exports, error } = this.#runtime;
        const { cell, constraint, message } = this.#runtime.takeJson<ConflictReport>(
            exports.weft_wave_conflict(this.#live, error),
        );
        // A single layer of cubes counts as flat here, as in the design's size.
        const at: data.Point | undefined = cell && !this.design.size[2] ? [cell[0], cell[1]] : cell;
        return message ? { at, constraint, message } : undefined;
    }

    free(): void {
        this.#runtime.exports.weft_wave_free(this.#pointer);
        this.#pointer = NULL;
        this.#onFree();
    }
}
