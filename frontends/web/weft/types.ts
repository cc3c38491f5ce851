// The data that the wrapper takes and gives.

/** A cell: x runs east and y south from [0, 0]. */
export type Point = readonly [x: number, y: number, z?: number];

export type Size = readonly [width: number, height: number, depth?: number];

/** A whole number from 0 to 2^64 - 1. A string is in decimal, as in a map's "seed". */
export type Seed = number | bigint | string;

/** Rows of red, green, blue and alpha bytes, not premultiplied. An ImageData is one. */
export interface Picture {
    readonly width: number;
    readonly height: number;
    readonly data: Uint8Array | Uint8ClampedArray;
}

/** A picture that weft has drawn, ready for `new ImageData(data, width, height)`. */
export interface Drawing extends Picture {
    readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** A map model, as JSON text or as the object that it stands for. */
export type Model = string | object;

/** An entry of a model's "constraints". */
export interface Constraint {
    readonly type: string;
    readonly [field: string]: unknown;
}

/** A tile's name or tag, or several. */
export type Tiles = string | readonly string[];

/** Where one walks: over `tiles`, through sockets with the word `via`, or both. */
export interface Way {
    readonly tiles?: Tiles;
    readonly via?: string;
}

/** Text samples and decoded pictures, each under the path by which the model names it. */
export type Files = Readonly<Record<string, string | Picture>>;

export interface DesignOptions {
    /** Replaces the model's size. */
    readonly size?: Size | undefined;
    readonly files?: Files | undefined;
    /** These hold as well, as if they came last in the model's own. */
    readonly constraints?: readonly Constraint[] | undefined;
}

export interface SolverOptions {
    /** Drawn at random if absent. */
    readonly seed?: Seed | undefined;
}

/** A tile as it lies on the map: mirrored left to right first, then turned clockwise. */
export interface Pose {
    readonly name: string;
    readonly tags: readonly string[];
    readonly turns: number;
    readonly mirrored: boolean;
    /** In a model with layers: the tiles of this stack, from the lowest, which has no `layer`. */
    readonly layers?: readonly { name: string; turns: number; mirrored: boolean; layer?: string }[];
}

/** "impossible" is proved; after "gave-up" another seed may still find a map. */
export type Outcome = "running" | "solved" | "impossible" | "gave-up";

export interface Candidate {
    /** An index into the design's palette. */
    readonly pose: number;
    /** How likely the cell is to show it, from 0 to 1. */
    readonly share: number;
}

/** Counts since the search began. */
export interface Stats {
    readonly decisions: number;
    readonly conflicts: number;
    readonly backtracks: number;
    readonly restarts: number;
    readonly retractions: number;
}

export interface Conflict {
    /** Where it showed, if at a cell. */
    readonly at: Point | undefined;
    /** The constraint that met it, such as "constraints[0] (connected)". */
    readonly constraint: string | undefined;
    /** A sentence that says all that is known of it. */
    readonly message: string;
}

/** Rows of palette indices, with null where a cell is undecided. */
export type Rows = readonly (readonly (number | null)[])[];

/** A map, as `weft generate --to json` writes it. One of cubes is a `TileMap<Rows[]>`. */
export interface TileMap<Cells = Rows> {
    readonly weft: number;
    readonly version: string;
    /** As in the model; absent for square cells. */
    readonly grid?: string;
    readonly stagger?: "odd" | "even";
    readonly size: Size;
    readonly seed: string;
    readonly palette: readonly { name: string; turns?: number; mirrored?: boolean }[];
    readonly cells: Cells;
    /** The layers above the lowest, if the model has any. */
    readonly layers?: readonly {
        name: string;
        empty?: string;
        palette: readonly { name: string; turns?: number; mirrored?: boolean }[];
        cells: Cells;
    }[];
    /** A walk for each "path" constraint, once the map is finished. */
    readonly walks: readonly (readonly Point[])[];
}

export interface WorldOptions {
    /** Drawn if absent. */
    readonly seed?: Seed;
    /** Cells along a side of a block. Larger blocks allow larger features. */
    readonly blockSize?: number;
}

/** Some blocks of a world, those of them that were tried twice, and those that failed twice. */
export interface Tally {
    readonly blocks: number;
    readonly retries: number;
    readonly fallbacks: number;
}
