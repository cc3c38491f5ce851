// What the worker does for the page of worlds.
import type { Constraint, Design, Drawing, Tally, Weft, World } from "../weft/index.js";
import { drawAtlas, placeInAtlas } from "./atlas.js";
import type { Recipe } from "./protocol.js";

export const CHUNK_CELLS = 32;
const MAX_TILE_SIDE = 64;

export interface Chunk {
    readonly picture: ImageBitmap;
    readonly tally: Tally;
}

export interface Opened {
    /** The types of the model's constraints that a world has no use for. */
    readonly leftOut: readonly string[];
}

// The solver names one constraint that it refuses at a time.
function refusedIndex(error: unknown): number | undefined {
    const found = /^constraints\[(\d+)\] .* has no meaning/.exec((error as Error).message);
    return found ? Number(found[1]) : undefined;
}

function checkDrawable({ sideCount, tileSize }: Design): void {
    if (sideCount !== 4) throw new Error("the playground draws flat worlds of square cells");
    if (Math.max(tileSize[0], tileSize[1]) > MAX_TILE_SIDE)
        throw new Error(`the playground draws worlds with tiles of up to ${MAX_TILE_SIDE} pixels`);
}

export class WorldService {
    readonly #weft: Weft;
    #shown: { world: World; atlas: Drawing } | undefined;

    constructor(weft: Weft) {
        this.#weft = weft;
    }

    #show(model: object, { files, size, seed, connected, way }: Recipe): void {
        const constraints = connected ? [{ type: "connected", ...way }] : [];
        // A world has no use for the size, but a constraint on a cell is read only if that is on the map.
        const design = this.#weft.createDesign(model, { files, size, constraints });
        try {
            checkDrawable(design);
            const shown = { world: design.createWorld({ seed }), atlas: drawAtlas(design) };
            this.#shown?.world.design.free();
            this.#shown = shown;
        } catch (error) {
            design.free();
            throw error;
        }
    }

    open(recipe: Recipe): Opened {
        const model: { constraints?: Constraint[] } = JSON.parse(recipe.model);
        const leftOut: string[] = [];
        for (;;) {
            try {
                this.#show(model, recipe);
                return { leftOut };
            } catch (error) {
                const index = refusedIndex(error);
                const [refused] =
                    index === undefined ? [] : (model.constraints?.splice(index, 1) ?? []);
                if (!refused) throw error;
                leftOut.push(refused.type);
            }
        }
    }

    /** `column` and `row` count chunks. */
    chunk(column: number, row: number): Chunk {
        if (!this.#shown) throw new Error("there is no world yet");
        const { world, atlas } = this.#shown;
        const at = [column * CHUNK_CELLS, row * CHUNK_CELLS] as const;
        const size = [CHUNK_CELLS, CHUNK_CELLS] as const;
        const picture = drawCells(world.cells(at, size), atlas, world.design);
        return { picture, tally: world.tally(at, size) };
    }
}

function drawCells(cells: Uint32Array, atlas: Drawing, { tileSize }: Design): ImageBitmap {
    const [width, height] = tileSize;
    const image = new ImageData(width * CHUNK_CELLS, height * CHUNK_CELLS);
    for (const [cell, pose] of cells.entries()) {
        const [left, top] = placeInAtlas({ atlas, tileSize }, pose);
        const [x, y] = [(cell % CHUNK_CELLS) * width, Math.floor(cell / CHUNK_CELLS) * height];
        for (let line = 0; line < height; line++) {
            const from = ((top + line) * atlas.width + left) * 4;
            image.data.set(
                atlas.data.subarray(from, from + width * 4),
                ((y + line) * image.width + x) * 4,
            );
        }
    }
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas.transferToImageBitmap();
}
