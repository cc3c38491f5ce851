// Keeps the canvas showing the scene, and draws only while something changes.
import type { Point } from "../weft/index.js";
import { CanvasView } from "./canvas-view.js";
import { byId } from "./dom.js";
import type { Board, Frame } from "./protocol.js";
import { type Look, Scene, type View } from "./scene.js";
import { WebGlView } from "./webgl-view.js";

function createView(canvas: HTMLCanvasElement): View {
    const gl = canvas.getContext("webgl2", { antialias: false, alpha: false, depth: false });
    return gl
        ? new WebGlView(gl)
        : new CanvasView(canvas.getContext("2d") as CanvasRenderingContext2D);
}

export class Stage {
    scene: Scene | undefined;
    readonly #canvas = byId<HTMLCanvasElement>("map");
    readonly #lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
    readonly #grid = byId<HTMLInputElement>("grid");
    readonly #heat = byId<HTMLInputElement>("heat");
    #view = createView(this.#canvas);
    #stale = true;

    constructor() {
        const canvas = this.#canvas;
        const redraw = (): void => {
            this.#stale = true;
        };
        this.#grid.addEventListener("change", redraw);
        this.#heat.addEventListener("change", redraw);
        // Phones take the context from a page in the background, and return it only if asked.
        canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
        canvas.addEventListener("webglcontextrestored", () => {
            this.#view = createView(canvas);
            redraw();
        });
        new ResizeObserver(() => {
            canvas.width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
            canvas.height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
            redraw();
            this.draw();
        }).observe(canvas);
    }

    open(board: Board, frame: Frame): void {
        const { size, tileSize } = board;
        const { style } = byId("stage");
        style.setProperty("--aspect", String((size[0] * tileSize[0]) / (size[1] * tileSize[1])));
        style.setProperty("--columns", String(size[0]));
        style.setProperty("--rows", String(size[1]));
        this.scene = new Scene(board, frame);
        this.#stale = true;
    }

    show(frame: Frame, origin?: Point): void {
        this.scene?.show(frame, performance.now() / 1000, origin);
        this.#stale = true;
    }

    draw(): void {
        if (!this.scene) return;
        const seconds = performance.now() / 1000;
        const look: Look = {
            grid: this.#grid.checked,
            heat: this.#heat.checked,
            still: this.#lessMotion.matches,
        };
        const moving = this.scene.isMoving(look, seconds);
        this.scene.showHeat(look.heat);
        if (moving || this.#stale) this.#view.draw(this.scene, look, seconds);
        // A movement needs one more picture, of its end.
        this.#stale = moving;
    }
}
