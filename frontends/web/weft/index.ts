// weft for JavaScript: tile maps from the C solver, in a browser or in Node.
import { Design } from "./design.js";
import { WeftError } from "./error.js";
import { Runtime } from "./runtime.js";
import type { DesignOptions, Model, Rows, SolverOptions, TileMap } from "./types.js";

export { type ErrorKind, WeftError } from "./error.js";
export { NO_REGION, type Solver, UNDECIDED } from "./solver.js";
export type * from "./types.js";
export type { World } from "./world.js";
export type { Design };

export class Weft {
    readonly version: string;
    readonly #runtime: Runtime;

    private constructor(runtime: Runtime) {
        this.#runtime = runtime;
        this.version = runtime.text(runtime.exports.weft_version());
    }

    /** `wasm` is the contents of weft.wasm. */
    static async load(wasm: BufferSource): Promise<Weft> {
        return new Weft(await Runtime.start(wasm));
    }

    /** Reads a model. The message of an error names the place in it and the cause. */
    createDesign(model: Model, options: DesignOptions = {}): Design {
        return new Design(this.#runtime, model, options);
    }

    /** Makes one map and leaves nothing to free. Throws "impossible" or "gave-up" if it cannot. */
    generate<Cells = Rows>(
        model: Model,
        options: DesignOptions & SolverOptions = {},
    ): TileMap<Cells> {
        const design = this.createDesign(model, options);
        try {
            const solver = design.createSolver(options);
            const outcome = solver.solve();
            if (outcome === "impossible")
                throw new WeftError(outcome, `impossible: ${solver.lastConflict()?.message}`);
            if (outcome === "gave-up")
                throw new WeftError(outcome, "gave up at the limit on work; try another seed");
            return solver.map();
        } finally {
            design.free();
        }
    }
}
