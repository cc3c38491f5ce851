// A design: a model, loaded, from which any number of maps can be made.
import { checkedPose, checkedSize } from "./arguments.js";
import { WeftError } from "./error.js";
import type { Pointer } from "./exports.js";
import { NULL, type Runtime } from "./runtime.js";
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

/** The result of weft_generator_describe. */
interface Description {
    readonly size: readonly [width: number, height: number, depth?: number];
    readonly sides: number;
    readonly tile_size: Size;
    readonly palette: readonly Pose[];
}

function load(runtime: Runtime, model: Model, options: DesignOptions): Pointer {
    const { exports, context, error } = runtime;
    const size = options.size ? checkedSize(options.size) : undefined;
    const text = typeof model === "string" ? model : JSON.stringify(model);
    return runtime.withFiles(options.files ?? {}, () =>
        runtime.withText(text, (bytes, length) =>
            runtime.withJson({ size, constraints: options.constraints }, (more) =>
                runtime.check(exports.weft_generator_parse(context, bytes, length, more, error)),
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
    #tiles: ArrayBuffer | undefined;

    /** @internal */
    constructor(runtime: Runtime, model: Model, options: DesignOptions) {
        this.#runtime = runtime;
        this.#pointer = load(runtime, model, options);
        const description = runtime.takeJson<Description>(
            runtime.exports.weft_generator_describe(this.#pointer, runtime.error),
        );
        const [width, height, depth = 1] = description.size;
        this.size = depth > 1 ? [width, height, depth] : [width, height];
        this.sideCount = description.sides;
        this.tileSize = description.tile_size;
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
        const generator = this.#live;
        const bytes = width * height * 4;
        const start = checkedPose(pose, this.palette.length) * bytes;
        const total = this.palette.length * bytes;
        this.#tiles ??= runtime.receive(total, (to) =>
            runtime.exports.weft_generator_render_tiles(generator, to, total, runtime.error),
        );
        const data = new Uint8ClampedArray(this.#tiles.slice(start, start + bytes));
        return { width, height, data };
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
        this.#runtime.exports.weft_generator_free(this.#pointer);
        this.#pointer = NULL;
        this.#tiles = undefined;
    }
}
