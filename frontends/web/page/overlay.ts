// The marks above the map, drawn in units of cells: pins, walks and conflicts.
import type { Point, Size } from "../weft/index.js";
import { byId } from "./dom.js";
import type { Frame, Pin } from "./protocol.js";

const MAX_RINGS = 64;

export function trace(walk: readonly Point[]): string {
    // A step over the edge of a wrapped map is not drawn across it.
    const isLeap = ([x, y]: Point, last: Point | undefined): boolean =>
        !last || Math.abs(x - last[0]) + Math.abs(y - last[1]) > 8;
    return walk
        .map((at, k) => `${isLeap(at, walk[k - 1]) ? "M" : "L"}${at[0] + 0.5} ${at[1] + 0.5}`)
        .join("");
}

function ring([x, y]: Point): SVGElement {
    const circle = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    circle.setAttribute("cx", String(x + 0.5));
    circle.setAttribute("cy", String(y + 0.5));
    circle.setAttribute("r", "2");
    circle.onanimationend = () => circle.remove();
    return circle;
}

function setPath(id: string, outline: string): void {
    const path = byId(id);
    if (path.getAttribute("d") !== outline) path.setAttribute("d", outline);
}

export function openOverlay([width, height]: Size): void {
    byId("overlay").setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("conflict-rings").replaceChildren();
}

function squares(pins: readonly Pin[]): string {
    return pins.map(({ at: [x, y] }) => `M${x + 0.06} ${y + 0.06}h.88v.88h-.88z`).join("");
}

/** Without a rectangle, none is shown. */
export function showSelection(
    [[x, y], [width, height]]: [Point, Size] = [
        [0, 0],
        [0, 0],
    ],
): void {
    setPath("selection", width ? `M${x} ${y}h${width}v${height}h${-width}z` : "");
}

export function showOverlay({ pins, setAside, walks, conflicts }: Frame): void {
    setPath("pins", squares(pins));
    setPath("pins-aside", squares(setAside));
    setPath("walk", walks.map(trace).join(""));
    const rings = byId("conflict-rings");
    rings.append(...conflicts.slice(0, MAX_RINGS - rings.childElementCount).map(ring));
}

/** Puts an element of the board over a cell. */
export function placeOver(element: HTMLElement, [x, y]: Point): void {
    element.style.setProperty("--x", String(x));
    element.style.setProperty("--y", String(y));
}
