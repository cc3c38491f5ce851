// What the worker does for the page. Solving here leaves the page's own frames free.
import type { Candidate, Design, Drawing, Point, TileMap, Way, Weft } from "../weft/index.js";
import { drawAtlas } from "./atlas.js";
import { findEnds } from "./ends.js";
import {
    type Action,
    addedConstraints,
    type Board,
    type Ends,
    type Frame,
    type Journal,
    type Recipe,
} from "./protocol.js";
import { Search } from "./search.js";
import { type Chunk, type Opened, WorldService } from "./world-service.js";

const SLICE_MILLISECONDS = 5;
const ENDS_MILLISECONDS = 2000;
const MAX_CELLS_A_SIDE = 256;

// The user knows these by their switches, not by their place in the wrapper's options.
function withoutOptions(message: string): string {
    return message.replace(/options\.constraints\[\d\](?: \((\w+)\)|[.\w]*: )/, "$1");
}

function boardOf(design: Design): Board {
    const { size, tileSize, palette } = design;
    if (design.sideCount !== 4) throw new Error("the playground draws flat maps of square cells");
    if (Math.max(size[0], size[1]) > MAX_CELLS_A_SIDE)
        throw new Error(`size: the playground draws up to ${MAX_CELLS_A_SIDE} cells a side`);
    return { size, tileSize, palette, atlas: drawAtlas(design) };
}

export class Service {
    readonly #weft: Weft;
    readonly #worlds: WorldService;
    #search: Search | undefined;

    constructor(weft: Weft) {
        this.#weft = weft;
        this.#worlds = new WorldService(weft);
    }

    openWorld(recipe: Recipe): Opened {
        return this.#worlds.open(recipe);
    }

    worldChunk(column: number, row: number): Chunk {
        return this.#worlds.chunk(column, row);
    }

    get #current(): Search {
        if (this.#search) return this.#search;
        throw new Error("there is no map yet");
    }

    #frame(): Frame {
        const frame = this.#current.frame();
        return { ...frame, problem: frame.problem && withoutOptions(frame.problem) };
    }

    // A new model may not have the way of the last one, which is no fault of the model.
    #load(recipe: Recipe): [Design, problem?: string] {
        const { model, files, size } = recipe;
        const constraints = addedConstraints(recipe);
        try {
            return [this.#weft.createDesign(model, { files, size, constraints })];
        } catch (error) {
            const design = this.#weft.createDesign(model, { files, size });
            return [
                design,
                `The switched-on constraints are left out: ${(error as Error).message}`,
            ];
        }
    }

    /** Replaces the search. If the recipe is faulty it throws, and the old search stays. */
    open(recipe: Recipe, journal: Journal): { board: Board; frame: Frame } {
        const [design, problem] = this.#load(recipe);
        let board: Board;
        let search: Search;
        try {
            board = boardOf(design);
            search = new Search(design, recipe.seed);
            search.replay(journal);
        } catch (error) {
            design.free();
            throw error;
        }
        this.#search?.solver.design.free();
        this.#search = search;
        search.problem = problem ?? search.problem;
        return { board, frame: this.#frame() };
    }

    /** A start and a goal near the recipe's, which some walk is known to join. */
    findEnds(recipe: Recipe, pins: Journal): Ends | undefined {
        const [design] = this.#load({ ...recipe, ends: undefined });
        try {
            const search = new Search(design, recipe.seed);
            search.replay(pins);
            if (!recipe.ends || search.solver.runFor(ENDS_MILLISECONDS) !== "solved")
                return undefined;
            return findEnds(search.solver.regions(recipe.way), design.size, recipe.ends);
        } finally {
            design.free();
        }
    }

    advance(steps: number): Frame {
        this.#current.advance(steps, SLICE_MILLISECONDS);
        this.#current.finishIfFull();
        return this.#frame();
    }

    act(action: Action): Frame {
        this.#current.act(action);
        if (action[0] !== "undo" && action[0] !== "redo") this.#current.finishIfFull();
        return this.#frame();
    }

    showRegions(way: Way | undefined): Frame {
        const search = this.#current;
        search.way = way;
        try {
            return this.#frame();
        } catch (error) {
            search.way = undefined;
            search.problem = `Cannot colour the regions: ${(error as Error).message}`;
            return this.#frame();
        }
    }

    candidates(at: Point): Candidate[] {
        return this.#current.solver.candidates(at);
    }

    picture(): Drawing {
        return this.#current.solver.picture();
    }

    map(): TileMap {
        return this.#current.solver.map();
    }
}
