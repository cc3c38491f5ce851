// Tells clicks from strokes. A mouse starts a stroke at once. A finger must rest first, so that it
// can still scroll and pinch.
import type { Point } from "../weft/index.js";

const HOLD_MILLISECONDS = 350;

export interface Stroke {
    reach(at: Point): void;
    end?(): void;
}

interface Surface {
    cellOf(event: MouseEvent): Point;
    /** Undefined if the tool makes no strokes. */
    begin(): Stroke | undefined;
    click(at: Point): void;
}

export function wireStrokes(element: HTMLElement, surface: Surface): void {
    let stroke: Stroke | undefined;
    let hasStroked = false;
    let timer = 0;
    const begin = (event: PointerEvent): void => {
        stroke = surface.begin();
        hasStroked = stroke !== undefined;
        if (stroke) element.setPointerCapture(event.pointerId);
        stroke?.reach(surface.cellOf(event));
    };
    element.addEventListener("pointerdown", (event) => {
        clearTimeout(timer);
        hasStroked = false;
        if (event.button !== 0 || !event.isPrimary) return;
        if (event.pointerType === "touch")
            timer = setTimeout(() => begin(event), HOLD_MILLISECONDS);
        else begin(event);
    });
    element.addEventListener("pointermove", (event) => {
        if (event.isPrimary) stroke?.reach(surface.cellOf(event));
    });
    for (const type of ["pointerup", "pointercancel"])
        element.addEventListener(type, () => {
            clearTimeout(timer);
            stroke?.end?.();
            stroke = undefined;
        });
    element.addEventListener("touchmove", (event) => stroke && event.preventDefault(), {
        passive: false,
    });
    // The second click of a double one is not meant for what the first has brought up.
    element.addEventListener("click", (event) => {
        if (!hasStroked && event.detail < 2) surface.click(surface.cellOf(event));
    });
}
