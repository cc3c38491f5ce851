// The user's choices that make a map, and the recipe that they come to.
import type { Point, Size, Way } from "../weft/index.js";
import type { Ends, Recipe } from "./protocol.js";
import type { TileSet } from "./sets.js";

export const MIN_SIZE = 10;
export const MAX_SIZE = 128;
export const USUAL_SIZE = 32;

export interface Setup {
    readonly set: TileSet;
    readonly model: string;
    /** Undefined for the model's own. */
    readonly size: number | undefined;
    readonly seed: string;
    readonly way: Way;
    readonly connected: boolean;
    readonly ends: Ends | undefined;
    /** The file of the user's sample, in Base64. */
    readonly picture: string | undefined;
}

export function drawSeed(): string {
    return String(Math.floor(Math.random() * 1e6));
}

export function usualSetup(set: TileSet): Setup {
    const unset = { connected: false, ends: undefined, picture: undefined };
    return { set, model: set.model, size: USUAL_SIZE, seed: drawSeed(), way: set.way, ...unset };
}

export function sizeOf({ set, size }: Setup): Size | undefined {
    return size === undefined ? undefined : [size, set.height ?? size];
}

export function usualEnds([width, height]: Size): Ends {
    const [x, y] = [Math.floor(width / 5), Math.floor(height / 4)];
    return [
        [x, y],
        [width - 1 - x, height - 1 - y],
    ];
}

export function clampTo([width, height]: Size, [x, y]: Point): Point {
    return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

export async function recipeOf(setup: Setup): Promise<Recipe> {
    const { model, seed, way, connected, ends } = setup;
    return {
        model,
        seed,
        way,
        connected,
        ends,
        size: sizeOf(setup),
        files: await setup.set.loadFiles(),
    };
}
