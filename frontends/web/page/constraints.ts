// The constraints that can be switched on and seen: one region, and a walk from start to goal.
import type { Point, Way } from "../weft/index.js";
import { cellAfter, cellUnder } from "./cells.js";
import { byId } from "./dom.js";
import { latestOnly } from "./latest.js";
import { placeOver } from "./overlay.js";
import type { Playground } from "./playground.js";
import { type Setup, usualEnds } from "./setup.js";

const RUSH = { rush: true };
const LOOSELY = { rush: true, loosely: true };

function readWay(): Way {
    const words = byId<HTMLInputElement>("way-words").value.trim();
    if (byId<HTMLSelectElement>("way-kind").value === "via") return { via: words };
    return { tiles: words.split(",").map((word) => word.trim()) };
}

function showSwitches({ connected, walks, way }: Setup): void {
    byId<HTMLInputElement>("connected").checked = connected;
    byId<HTMLInputElement>("path").checked = walks;
    byId<HTMLSelectElement>("way-kind").value = way.via === undefined ? "tiles" : "via";
    byId<HTMLInputElement>("way-words").value = way.via ?? [way.tiles].flat().join(", ");
}

function wireSwitches(playground: Playground): void {
    const regions = byId<HTMLInputElement>("regions");
    const connected = byId<HTMLInputElement>("connected");
    const path = byId<HTMLInputElement>("path");
    regions.onchange = () => playground.showRegions(regions.checked);
    connected.onchange = () => {
        // The colours are what shows the difference.
        if (!regions.checked) regions.click();
        return playground.change({ connected: connected.checked }, RUSH);
    };
    path.onchange = () => {
        const size = playground.stage.scene?.board.size;
        const ends = playground.setup.ends ?? (size && usualEnds(size));
        return playground.change({ walks: path.checked, ends }, LOOSELY);
    };
    for (const id of ["way-kind", "way-words"])
        byId(id).onchange = () => playground.change({ way: readWay() }, LOOSELY);
    playground.addEventListener("setup", () => showSwitches(playground.setup));
}

function wireEnd(playground: Playground, marker: HTMLElement, end: 0 | 1): void {
    let at: Point = [0, 0];
    let moves = 0;
    const solveFrom = latestOnly(async (point: Point) => {
        const { ends } = playground.setup;
        if (ends)
            await playground.change({ ends: end ? [ends[0], point] : [point, ends[1]] }, RUSH);
    });
    const moveTo = async (point: Point | undefined): Promise<void> => {
        if (!point || String(point) === String(at)) return;
        at = point;
        placeOver(marker, at);
        moves++;
        await solveFrom(at).finally(() => moves--);
    };
    const size = (): Point => playground.stage.scene?.board.size ?? [1, 1];
    marker.onpointerdown = (event) => marker.setPointerCapture(event.pointerId);
    marker.onpointermove = (event) => {
        if (marker.hasPointerCapture(event.pointerId)) moveTo(cellUnder(event, size()));
    };
    marker.onkeydown = (event) => moveTo(cellAfter(event, at, size()));
    playground.addEventListener("setup", () => {
        const { ends, walks } = playground.setup;
        marker.hidden = !walks;
        // While it is on the move, the marker is ahead of the map.
        if (ends && moves === 0) at = ends[end];
        placeOver(marker, at);
    });
}

export function wireConstraints(playground: Playground): void {
    wireSwitches(playground);
    wireEnd(playground, byId("start"), 0);
    wireEnd(playground, byId("goal"), 1);
}
