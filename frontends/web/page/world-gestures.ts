// Dragging, pinching, the wheel and the keys, for a world's view.
import type { Point } from "../weft/index.js";
import type { WorldView } from "./world-view.js";

const KEY_PIXELS = 64;
const ZOOM_STEP = Math.SQRT2;
const WHEEL_PIXELS_A_DOUBLING = 400;
const ARROWS: Record<string, Point> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

function fromCentre(canvas: HTMLCanvasElement, event: MouseEvent): Point {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [event.clientX - left - width / 2, event.clientY - top - height / 2];
}

function wirePointers(canvas: HTMLCanvasElement, view: WorldView): void {
    const held = new Map<number, Point>();
    canvas.onpointerdown = (event) => {
        if (event.button !== 0) return;
        canvas.setPointerCapture(event.pointerId);
        held.set(event.pointerId, fromCentre(canvas, event));
    };
    canvas.onlostpointercapture = (event) => held.delete(event.pointerId);
    canvas.onpointermove = (event) => {
        const [before, now] = [held.get(event.pointerId), fromCentre(canvas, event)];
        if (!before) return;
        held.set(event.pointerId, now);
        view.pan((before[0] - now[0]) / held.size, (before[1] - now[1]) / held.size);
        const other = [...held.values()].find((point) => point !== now);
        if (!other) return;
        const apart = ([x, y]: Point): number =>
            Math.max(Math.hypot(x - other[0], y - other[1]), 1);
        view.zoomBy(apart(now) / apart(before), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    };
}

export function wireGestures(canvas: HTMLCanvasElement, view: WorldView): void {
    wirePointers(canvas, view);
    const onWheel = (event: WheelEvent): void => {
        event.preventDefault();
        view.zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_A_DOUBLING), fromCentre(canvas, event));
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
    canvas.onkeydown = (event) => {
        const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
        if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom)) return;
        event.preventDefault();
        if (arrow) view.pan(arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
        if (zoom) view.zoomBy(zoom);
    };
}
