// Checks on arguments, which WebAssembly would otherwise round or wrap without a word.
import { WeftError } from "./error.js";
import type { Point, Seed, Size } from "./types.js";

function isBelow(value: unknown, limit: number): boolean {
    return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < limit;
}

export function checkedSeed(seed: Seed = Math.floor(Math.random() * 2 ** 32)): bigint {
    const exact = typeof seed !== "number" || Number.isSafeInteger(seed);
    if (exact && /^\d+$/.test(String(seed)) && BigInt(seed) < 2n ** 64n) return BigInt(seed);
    throw new WeftError("input", `a seed is a whole number from 0 to 2^64 - 1, not "${seed}"`);
}

export function checkedSize(size: Size): Size {
    const listed = Array.isArray(size) && (size.length === 2 || size.length === 3);
    if (listed && size.every((side) => side !== 0 && isBelow(side, 2 ** 31))) return size;
    const found = JSON.stringify(size);
    throw new WeftError("input", `a size is [width, height], each 1 or more, not ${found}`);
}

/** 0 stands for the default, as undefined does. */
export function checkedBlockSize(size = 0): number | undefined {
    if (isBelow(size, 2 ** 31)) return size || undefined;
    throw new WeftError("input", `a block size is a whole number, not ${size}`);
}

export function checkedOrigin(at: Point): [x: bigint, y: bigint] {
    if (Array.isArray(at) && at.length === 2 && at.every(Number.isSafeInteger))
        return [BigInt(at[0]), BigInt(at[1])];
    throw new WeftError(
        "input",
        `a place in a world is [x, y], whole numbers within 2^53, not ${at}`,
    );
}

export function checkedPose(pose: number, count: number): number {
    if (isBelow(pose, count)) return pose;
    throw new WeftError("input", `there is no pose ${pose}; the palette has ${count}`);
}

export function cellOf(at: Point, size: Size): number {
    const [width, height, depth = 1] = size;
    const [x = -1, y = -1, z = 0] = Array.isArray(at) ? at : [];
    if (isBelow(x, width) && isBelow(y, height) && isBelow(z, depth))
        return (z * height + y) * width + x;
    throw new WeftError("input", `${JSON.stringify(at)} is no cell of a ${size.join("x")} map`);
}
