// What a view draws: the latest frame, with a memory of when each cell changed.
import { type Drawing, NO_REGION, type Point, UNDECIDED } from "../weft/index.js";
import type { Board, Frame } from "./protocol.js";

/** The numbers that `Scene.state` has for each cell. Times are in seconds, entropy is 0 to 1. */
export const [POSE, ENTROPY, CHANGED_AT, UNDONE_AT, STRIDE] = [0, 1, 2, 3, 4];
export const FADE_SECONDS = 0.35;
export const FLASH_SECONDS = 0.9;
const WAVE_SECONDS_A_CELL = 0.06;
const LONGEST_WAVE_SECONDS = 1;
const LONG_AGO = -1000;

type Tint = readonly [red: number, green: number, blue: number, alpha: number];

export interface Look {
    readonly grid: boolean;
    readonly heat: boolean;
    /** For those who ask for less motion: no shimmer. */
    readonly still: boolean;
}

export interface View {
    draw(scene: Scene, look: Look, seconds: number): void;
}

function heatTint(entropy: number): Tint {
    return [40 + 300 * entropy, 20 + 200 * entropy ** 3, 190 - 150 * entropy, 235];
}

// Multiples of the golden ratio keep the hues of regions with near numbers apart.
function regionTint(region: number): Tint {
    const hue = ((region * 0.618034) % 1) * 2 * Math.PI;
    const channel = (third: number): number =>
        150 + 130 * Math.cos(hue - (third * 2 * Math.PI) / 3);
    return [channel(0), channel(1), channel(2), 150];
}

export class Scene {
    readonly board: Board;
    readonly state: Float32Array;
    /** A decided cell keeps its last blend here, to fade from. */
    readonly blend: Drawing;
    /** A colour to lay over each cell: its heat, or its region's. */
    readonly tint: Drawing;
    /** Counts the changes, so that a view knows when to read the above again. */
    version = 0;
    decided = 0;
    frame: Frame;
    #mostEntropy = Number.MIN_VALUE;
    #restsAt = 0;
    #heat = false;

    constructor(board: Board, frame: Frame) {
        const [width, height] = board.size;
        this.board = board;
        this.frame = frame;
        this.state = new Float32Array(width * height * STRIDE).fill(LONG_AGO);
        this.blend = { ...frame.blend, data: frame.blend.data.slice() };
        this.tint = { width, height, data: new Uint8ClampedArray(width * height * 4) };
        this.show(frame, LONG_AGO);
    }

    /** Changes spread outwards from `origin`, if the user's touch there has caused them. */
    show(frame: Frame, seconds: number, origin?: Point): void {
        const before = this.frame;
        this.frame = frame;
        this.decided = 0;
        for (const bits of frame.entropy) this.#mostEntropy = Math.max(this.#mostEntropy, bits);
        for (let cell = 0; cell < frame.cells.length; cell++) {
            const [was, pose] = [before.cells[cell], frame.cells[cell] ?? UNDECIDED];
            const at = cell * STRIDE;
            this.state[at + POSE] = pose;
            if (pose !== UNDECIDED) this.decided++;
            else this.state[at + ENTROPY] = (frame.entropy[cell] ?? 0) / this.#mostEntropy;
            if (
                pose === was &&
                (pose !== UNDECIDED || frame.entropy[cell] === before.entropy[cell])
            )
                continue;
            const when = seconds + this.#delay(cell, origin);
            this.state[at + CHANGED_AT] = when;
            if (was !== UNDECIDED) this.state[at + UNDONE_AT] = seconds;
            if (pose === UNDECIDED) this.#copyBlend(cell);
            this.#restsAt = Math.max(this.#restsAt, when + FLASH_SECONDS);
        }
        this.#paintTint();
    }

    #delay(cell: number, origin: Point | undefined): number {
        if (!origin) return 0;
        const [width] = this.board.size;
        const steps =
            Math.abs((cell % width) - origin[0]) + Math.abs(Math.floor(cell / width) - origin[1]);
        return Math.min(steps * WAVE_SECONDS_A_CELL, LONGEST_WAVE_SECONDS);
    }

    #copyBlend(cell: number): void {
        const [columns] = this.board.size;
        const { width, data } = this.frame.blend;
        const detail = width / columns;
        const corner = (Math.floor(cell / columns) * width + (cell % columns)) * detail * 4;
        for (let y = 0; y < detail; y++) {
            const line = corner + y * width * 4;
            for (let at = line; at < line + detail * 4; at++) this.blend.data[at] = data[at] ?? 0;
        }
    }

    #paintTint(): void {
        const { cells, regions } = this.frame;
        const { data } = this.tint;
        data.fill(0);
        this.version++;
        if (!this.#heat && !regions) return;
        for (let cell = 0; cell < cells.length; cell++) {
            const region = regions?.[cell] ?? NO_REGION;
            if (region !== NO_REGION) data.set(regionTint(region), cell * 4);
            else if (this.#heat && cells[cell] === UNDECIDED)
                data.set(heatTint(this.state[cell * STRIDE + ENTROPY] ?? 0), cell * 4);
        }
    }

    showHeat(heat: boolean): void {
        if (heat === this.#heat) return;
        this.#heat = heat;
        this.#paintTint();
    }

    isMoving(look: Look, seconds: number): boolean {
        return seconds < this.#restsAt || (!look.still && this.decided < this.frame.cells.length);
    }
}
