// A solver: the search for one map, which can be watched and steered.
import { cellOf, checkedPose, checkedSeed, checkedSize, pointOf } from "./arguments.js";
import type { Design } from "./design.js";
import { WeftError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { Runtime } from "./runtime.js";
import type * as data from "./types.js";

// In the order of weft_outcome. Maps are not enumerated, and the last is for a lack of memory.
const OUTCOMES = ["running", "solved", "impossible", undefined, "gave-up", undefined] as const;
// The units of work between looks at the clock: a fraction of a millisecond.
const SLICE = 2048;
const ANY_POSE = -1;

/** In `cells()`, a cell that could still show several poses. */
export const UNDECIDED = -1;
/** In `regions()`, a cell that is undecided or cannot be walked on. */
export const NO_REGION = -1;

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
        this.#pointer = runtime.check(runtime.exports.solverNew(loaded, this.#seed));
        this.#propagate();
    }

    get #live(): Pointer {
        if (this.#pointer) return this.#pointer;
        throw new WeftError("input", "the solver has been freed");
    }

    #note(code: number): data.Outcome {
        const outcome = OUTCOMES[code];
        if (!outcome) throw new WeftError("memory", "out of memory");
        this.#outcome = outcome;
        return outcome;
    }

    #propagate(): data.Outcome {
        return this.#note(this.#runtime.exports.propagate(this.#live));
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
        while (this.#outcome === "running")
            this.#note(this.#runtime.exports.work(this.#live, 2 ** 30));
        return this.#outcome;
    }

    /** Searches for about that long, and always gets somewhere. */
    runFor(milliseconds: number): data.Outcome {
        const end = performance.now() + milliseconds;
        do this.#note(this.#runtime.exports.work(this.#live, SLICE));
        while (this.#outcome === "running" && performance.now() < end);
        return this.#outcome;
    }

    /** Makes one decision and follows it through, with any backtracking that it takes. */
    step(): data.Outcome {
        return this.#note(this.#runtime.exports.step(this.#live));
    }

    /** Takes back the latest decision. Returns false if the search remembers none. */
    undo(): boolean {
        const undone = this.#runtime.exports.undo(this.#live);
        this.#propagate();
        return Boolean(undone);
    }

    /** Starts again, with the same pins. Without a seed, one is drawn. */
    reset(seed?: data.Seed): data.Outcome {
        this.#seed = checkedSeed(seed);
        this.#runtime.exports.reset(this.#live, this.#seed);
        return this.#propagate();
    }

    /**
     * Decides a cell for that pose, or for a candidate drawn by weight. The search may backtrack
     * over it as over any decision. Throws "refused" if the pose is not a candidate.
     */
    collapse(at: data.Point, pose?: number): data.Outcome {
        const wanted =
            pose === undefined ? ANY_POSE : checkedPose(pose, this.design.palette.length);
        const decided = this.#runtime.exports.collapse(this.#live, this.#cell(at), wanted);
        this.#propagate();
        this.#runtime.check(decided);
        return this.#outcome;
    }

    /**
     * Holds a cell to the tiles until it is unpinned; the rest of the map stays where it can.
     * Throws "refused" if that contradicts the model or other pins, those of this cell included.
     */
    pin(at: data.Point, tiles: data.Tiles): data.Outcome {
        const runtime = this.#runtime;
        const pinned = runtime.withNames([tiles].flat(), (names) =>
            runtime.exports.pin(this.#live, this.#cell(at), names),
        );
        this.#propagate();
        runtime.check(pinned);
        return this.#outcome;
    }

    /** Removes a cell's pins. It keeps its tile for as long as the search lets it. */
    unpin(at: data.Point): data.Outcome {
        this.#runtime.exports.unpin(this.#live, this.#cell(at));
        return this.#propagate();
    }

    /** Each cell's palette index or UNDECIDED, row by row. */
    cells(): Int32Array<ArrayBuffer> {
        const poses = this.#runtime.exports.cells(this.#live);
        return new Int32Array(this.#runtime.copy(poses, this.#cellCount * 4));
    }

    /** The poses that a cell could still show, the likeliest first. Last resorts are left out. */
    candidates(at: data.Point): data.Candidate[] {
        const shares = this.#runtime.receive(this.design.palette.length * 8, (block) =>
            this.#runtime.exports.candidates(this.#live, this.#cell(at), block),
        );
        return Array.from(new Float64Array(shares), (share, pose) => ({ pose, share }))
            .filter(({ share }) => share > 0)
            .sort((a, b) => b.share - a.share);
    }

    /** The entropy of each cell's choice in bits, row by row. */
    entropy(): Float32Array<ArrayBuffer> {
        const bits = this.#runtime.receive(this.#cellCount * 4, (block) =>
            this.#runtime.exports.entropy(this.#live, block),
        );
        return new Float32Array(bits);
    }

    /** For each cell, a number that it shares with those it can walk to, or NO_REGION. */
    regions({ tiles = [], via = "" }: data.Way): Int32Array<ArrayBuffer> {
        const runtime = this.#runtime;
        if (!tiles.length && !via)
            throw new WeftError("input", "say where one walks, with tiles, via or both");
        const regions = runtime.withNames([tiles].flat(), (names) =>
            runtime.withText(via, (word) =>
                runtime.receive(this.#cellCount * 4, (block) =>
                    runtime.check(runtime.exports.regions(this.#live, names, word, block)),
                ),
            ),
        );
        return new Int32Array(regions);
    }

    /** Draws a square grid, with each undecided cell as the blend of its candidates. */
    picture({ tileSize = this.design.tileSize }: { tileSize?: data.Size } = {}): data.Drawing {
        const runtime = this.#runtime;
        if (this.design.sideCount !== 4)
            throw new WeftError("input", "only a flat map of square cells can be drawn");
        const [cellWidth, cellHeight] = checkedSize(tileSize);
        const width = this.design.size[0] * cellWidth;
        const height = this.design.size[1] * cellHeight;
        const pixels = runtime.receive(width * height * 4, (block) =>
            runtime.check(runtime.exports.picture(this.#live, cellWidth, cellHeight, block)),
        );
        return { width, height, data: new Uint8ClampedArray(pixels) };
    }

    map<Cells = data.Rows>(): data.TileMap<Cells> {
        return this.#runtime.takeJson(this.#runtime.exports.mapJson(this.#live));
    }

    #numbers(): Float64Array {
        return new Float64Array(this.#runtime.copy(this.#runtime.exports.stats(this.#live), 6 * 8));
    }

    stats(): data.Stats {
        const [decisions = 0, conflicts = 0, backtracks = 0, restarts = 0, retractions = 0] =
            this.#numbers();
        return { decisions, conflicts, backtracks, restarts, retractions };
    }

    /** After the outcome "impossible", this says why. */
    lastConflict(): data.Conflict | undefined {
        const [, conflicts, , , , cell = -1] = this.#numbers();
        if (!conflicts) return undefined;
        const { exports } = this.#runtime;
        const [constraint, reason] = [
            exports.conflictLabel(this.#live),
            exports.conflictReason(this.#live),
        ].map((text) => (text ? this.#runtime.text(text) : undefined));
        const at = cell < 0 ? undefined : pointOf(cell, this.design.size);
        const place = at ? ` at cell [${at.join(", ")}]` : "";
        const cause = reason ? `: ${reason}` : "";
        return {
            at,
            constraint,
            message: `${constraint ?? "the rules"} cannot hold${place}${cause}`,
        };
    }

    free(): void {
        if (this.#pointer) this.#runtime.exports.solverFree(this.#pointer);
        this.#pointer = 0;
        this.#onFree();
    }
}
