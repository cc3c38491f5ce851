// What the page and its worker tell each other.
import type {
    Constraint,
    Drawing,
    Files,
    Outcome,
    Point,
    Pose,
    Size,
    Stats,
    Way,
} from "../weft/index.js";

export type Ends = readonly [start: Point, goal: Point];

/** All that a search starts from. */
export interface Recipe {
    readonly model: string;
    readonly files: Files;
    readonly size: Size | undefined;
    readonly seed: string;
    readonly way: Way;
    readonly connected: boolean;
    readonly ends: Ends | undefined;
}

/** What the switches add to the model. */
export function addedConstraints({ way, connected, ends }: Recipe): Constraint[] {
    const constraints: Constraint[] = connected ? [{ type: "connected", ...way }] : [];
    if (ends)
        constraints.push({ type: "path", ...way, from: { at: ends[0] }, to: { at: ends[1] } });
    return constraints;
}

export type Action =
    | readonly ["collapse", Point, pose?: number]
    | readonly ["pin", Point, tile: string]
    // A pin from an earlier map, which is set aside if it does not fit this one.
    | readonly ["keep", Point, tile: string]
    | readonly ["unpin", Point]
    | readonly ["redo", Point, Size]
    | readonly ["undo"];

/** With the recipe, this gives the same map again: each action comes after so many steps. */
export interface Journal {
    readonly steps: number;
    readonly actions: readonly (readonly [steps: number, action: Action])[];
}

export interface Pin {
    readonly at: Point;
    readonly tile: string;
}

/** What stays the same throughout a search. */
export interface Board {
    readonly size: Size;
    readonly tileSize: Size;
    readonly palette: readonly Pose[];
    /** The palette's tiles, row by row. */
    readonly atlas: Drawing;
}

/** The search as it stands. */
export interface Frame {
    readonly outcome: Outcome;
    readonly cells: Int32Array;
    readonly entropy: Float32Array;
    /** The map at a few pixels a cell. */
    readonly blend: Drawing;
    readonly regions: Int32Array | undefined;
    readonly walks: readonly (readonly Point[])[];
    readonly pins: readonly Pin[];
    /** The pins that are kept, but do not fit for now. */
    readonly setAside: readonly Pin[];
    /** A tile that the user chose, and the search has given up since the previous frame. */
    readonly lostChoice: Pin | undefined;
    /** Where there have been conflicts since the previous frame. */
    readonly conflicts: readonly Point[];
    readonly stats: Stats;
    readonly milliseconds: number;
    readonly journal: Journal;
    readonly problem: string | undefined;
}
