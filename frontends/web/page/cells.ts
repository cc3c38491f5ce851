// From pointers and arrow keys to cells.
import type { Point, Size } from "../weft/index.js";
import { byId } from "./dom.js";
import { clampTo } from "./setup.js";

const ARROWS: Record<string, Point> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};
const LONG_STRIDE = 5;

export function cellUnder({ clientX, clientY }: MouseEvent, size: Size): Point {
    const box = byId("map").getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * size[0]);
    const y = Math.floor(((clientY - box.top) / box.height) * size[1]);
    return clampTo(size, [x, y]);
}

/** Where an arrow key leads from a cell, or undefined for another key. */
export function cellAfter(event: KeyboardEvent, [x, y]: Point, size: Size): Point | undefined {
    const arrow = ARROWS[event.key];
    if (!arrow) return undefined;
    event.preventDefault();
    const stride = event.shiftKey ? LONG_STRIDE : 1;
    return clampTo(size, [x + arrow[0] * stride, y + arrow[1] * stride]);
}

/** The cells of a stroke, without its first: a quick pointer skips some. */
export function cellsBetween(from: Point, to: Point): Point[] {
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const along = (axis: 0 | 1, k: number): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * k) / length);
    return Array.from({ length }, (_, k) => [along(0, k + 1), along(1, k + 1)]);
}

export function rectangleBetween(one: Point, other: Point): [Point, Size] {
    return [
        [Math.min(one[0], other[0]), Math.min(one[1], other[1])],
        [Math.abs(one[0] - other[0]) + 1, Math.abs(one[1] - other[1]) + 1],
    ];
}
