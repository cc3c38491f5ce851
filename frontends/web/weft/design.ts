// A design: a model, loaded, from which any number of maps can be made.
import { checkedPose, checkedSize } from "./arguments.js";
import { WeftError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { Runtime } from "./runtime.js";
import { Solver } from "./solver.js";
import type {
    DesignOptions,
    Drawing,
    Model,
    Pose,
    Size,
    SolverOptions,
    WorldOptions,
} from "./types.js";
import { World } from "./world.js";

type Description = Pick<Design, "size" | "sideCount" | "tileSize" | "palette">;

function load(runtime: Runtime, model: Model, options: DesignOptions): Pointer {
    const [width, height, depth = 0] = options.size ? checkedSize(options.size) : [0, 0, 0];
    const text = typeof model === "string" ? model : JSON.stringify(model);
    const added = JSON.stringify({ options: { constraints: options.constraints } });
    return runtime.withFiles(options.files ?? {}, () =>
        runtime.withText(text, (bytes, size) =>
            runtime.withText(added, (more) =>
                runtime.check(runtime.exports.designNew(bytes, size, more, width, height, depth)),
            ),
        ),
    );
}

export class Design {
    /** In cells. */
    readonly size: Size;
    /** How many sides a cell has: 4 for a square, 6 for a hexagon or a cube. */
    readonly sideCount: number;
    /** In pixels. */
    readonly tileSize: Size;
    /** Every pose that a cell can show. */
    readonly palette: readonly Pose[];
    readonly #runtime: Runtime;
    readonly #dependants = new Set<Solver | World>();
    #pointer: Pointer;

    /** @internal */
    constructor(runtime: Runtime, model: Model, options: DesignOptions) {
        this.#runtime = runtime;
        this.#pointer = load(runtime, model, options);
        const description = runtime.takeJson<Description>(runtime.exports.describe(this.#pointer));
        this.size = description.size;
        this.sideCount = description.sideCount;
        this.tileSize = description.tileSize;
        this.palette = description.palette;
    }

    get #live(): Pointer {
        if (this.#pointer) return this.#pointer;
        throw new WeftError("input", "the design has been freed");
    }

    /** The art of a palette entry, or a sketch of its sockets if it has none. */
    tilePicture(pose: number): Drawing {
        const runtime = this.#runtime;
        const [width, height] = this.tileSize;
        const pixels = runtime.exports.tile(this.#live, checkedPose(pose, this.palette.length));
        const bytes = runtime.copy(runtime.check(pixels), width * height * 4);
        return { width, height, data: new Uint8ClampedArray(bytes) };
    }

    /** Starts the search for one map. */
    createSolver(options: SolverOptions = {}): Solver {
        const forget = (): boolean => this.#dependants.delete(solver);
        const solver: Solver = new Solver(this.#runtime, this, this.#live, options, forget);
        this.#dependants.add(solver);
        return solver;
    }

    /** The design without end along x and y. Throws "impossible" or "gave-up" if there is none. */
    createWorld(options: WorldOptions = {}): World {
        const forget = (): boolean => this.#dependants.delete(world);
        const world: World = new World(this.#runtime, this, this.#live, options, forget);
        this.#dependants.add(world);
        return world;
    }

    /** Gives back the memory of the design, its solvers and worlds, as no collector does. */
    free(): void {
        for (const dependant of this.#dependants) dependant.free();
        if (this.#pointer) this.#runtime.exports.designFree(this.#pointer);
        this.#pointer = 0;
    }
}
