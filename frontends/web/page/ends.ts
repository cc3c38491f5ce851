// Finds places for the start and the goal of a walk, on a finished map.
import { NO_REGION, type Point, type Size } from "../weft/index.js";
import type { Ends } from "./protocol.js";

export function distance(one: Point, other: Point): number {
    return Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);
}

/** The cells of the largest region that are nearest to those that are `wanted`. */
export function findEnds(regions: Int32Array, [width]: Size, wanted: Ends): Ends | undefined {
    const members = new Map<number, Point[]>();
    for (const [cell, region] of regions.entries()) {
        if (region === NO_REGION) continue;
        if (!members.has(region)) members.set(region, []);
        members.get(region)?.push([cell % width, Math.floor(cell / width)]);
    }
    const [largest = []] = [...members.values()].sort((a, b) => b.length - a.length);
    const takeNearest = (to: Point): Point | undefined =>
        largest.sort((a, b) => distance(b, to) - distance(a, to)).pop();
    const [start, goal] = wanted.map(takeNearest);
    return start && goal && [start, goal];
}
