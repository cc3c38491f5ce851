// The user's choices that make a map, and the recipe that they come to.
import type { Point, Size, Way } from "../weft/index.js";
import type { Ends, Journal, Pin, Recipe } from "./protocol.js";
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
    readonly walks: boolean;
    /** The start and the goal keep their places while `walks` is off. */
    readonly ends: Ends | undefined;
    /** Also those that do not fit for now. */
    readonly pins: readonly Pin[];
}

export function drawSeed(): string {
    return String(Math.floor(Math.random() * 1e6));
}

export function usualSetup(set: TileSet): Setup {
    const unset = { connected: false, walks: false, ends: undefined, pins: [] };
    const size = set.level ? undefined : USUAL_SIZE;
    return { set, model: set.model, size, seed: drawSeed(), way: set.way, ...unset };
}

/** The start of a search that has the pins. */
export function journalOf({ pins }: Setup): Journal {
    return { steps: 0, actions: pins.map(({ at, tile }) => [0, ["keep", at, tile]]) };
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
        ends: setup.walks ? ends : undefined,
        size: sizeOf(setup),
        files: await setup.set.loadFiles(),
    };
}
