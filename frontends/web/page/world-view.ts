// A window on a world: it draws the chunks that it has, and asks for those that it lacks.
import type { Point } from "../weft/index.js";
import { CHUNK_CELLS, type Chunk } from "./world-service.js";

export const MIN_ZOOM = 4;
export const MAX_ZOOM = 64;
/** Out to here a number still tells apart the pixels of a cell. */
export const MAX_DISTANCE = 1e12;
const SPARE_CHUNKS = 64;

function clamp(value: number, least: number, most: number): number {
    return Math.max(least, Math.min(value, most));
}

/** Its event "change" follows each move, and each chunk that arrives. */
export class WorldView extends EventTarget {
    /** In cells, with fractions. */
    centre: Point = [0, 0];
    /** CSS pixels a cell. */
    zoom = 16;
    readonly #canvas: HTMLCanvasElement;
    /** By "column,row", the oldest first. */
    readonly #chunks = new Map<string, ImageBitmap>();
    #source: ((column: number, row: number) => Promise<Chunk>) | undefined;
    #fetching = false;
    #frame = 0;

    constructor(canvas: HTMLCanvasElement) {
        super();
        this.#canvas = canvas;
        new ResizeObserver(() => this.#refresh()).observe(canvas);
    }

    /** Whether everything in sight is drawn. */
    get complete(): boolean {
        return this.#source !== undefined && !this.#frame && !this.#missing();
    }

    /** Drops the world on show. Without a source, the view stays empty. */
    show(source?: (column: number, row: number) => Promise<Chunk>): void {
        for (const picture of this.#chunks.values()) picture.close();
        this.#chunks.clear();
        this.#source = source;
        this.#refresh();
    }

    goTo([x, y]: Point, zoom = this.zoom): void {
        this.centre = [
            clamp(x, -MAX_DISTANCE, MAX_DISTANCE),
            clamp(y, -MAX_DISTANCE, MAX_DISTANCE),
        ];
        this.zoom = clamp(zoom, MIN_ZOOM, MAX_ZOOM);
        this.#refresh();
    }

    /** Moves the view by CSS pixels. */
    pan(right: number, down: number): void {
        this.goTo([this.centre[0] + right / this.zoom, this.centre[1] + down / this.zoom]);
    }

    /** The point that many CSS pixels from the centre stays where it is. */
    zoomBy(factor: number, [right, down]: Point = [0, 0]): void {
        this.pan(right, down);
        this.goTo(this.centre, this.zoom * factor);
        this.pan(-right, -down);
    }

    #inSight(): Point[] {
        const span = (centre: number, pixels: number): number[] => {
            const first = Math.floor((centre - pixels / 2 / this.zoom) / CHUNK_CELLS);
            const last = Math.floor((centre + pixels / 2 / this.zoom) / CHUNK_CELLS);
            return Array.from({ length: last - first + 1 }, (_, index) => first + index);
        };
        const columns = span(this.centre[0], this.#canvas.clientWidth);
        const rows = span(this.centre[1], this.#canvas.clientHeight);
        return rows.flatMap((row) => columns.map((column): Point => [column, row]));
    }

    // The one nearest to the centre.
    #missing(): Point | undefined {
        const distance = ([column, row]: Point): number =>
            Math.hypot(
                (column + 0.5) * CHUNK_CELLS - this.centre[0],
                (row + 0.5) * CHUNK_CELLS - this.centre[1],
            );
        const missing = this.#inSight().filter((at) => !this.#chunks.has(String(at)));
        return missing.sort((a, b) => distance(a) - distance(b))[0];
    }

    #refresh(): void {
        this.#frame ||= requestAnimationFrame(() => {
            this.#frame = 0;
            this.#draw();
            this.dispatchEvent(new Event("change"));
        });
        this.dispatchEvent(new Event("change"));
        if (!this.#fetching) this.#fetch();
    }

    // One at a time, so that a quick drag leaves no queue of chunks that are out of sight.
    async #fetch(): Promise<void> {
        const [source, at] = [this.#source, this.#missing()];
        if (!source || !at) return;
        this.#fetching = true;
        const { picture } = await source(at[0], at[1]).finally(() => {
            this.#fetching = false;
        });
        if (source === this.#source) this.#chunks.set(String(at), picture);
        else picture.close();
        this.#forget();
        this.#refresh();
    }

    #forget(): void {
        const inSight = new Set(this.#inSight().map(String));
        for (const [key, picture] of this.#chunks) {
            if (this.#chunks.size <= inSight.size + SPARE_CHUNKS) return;
            if (inSight.has(key)) continue;
            picture.close();
            this.#chunks.delete(key);
        }
    }

    #draw(): void {
        const canvas = this.#canvas;
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
        const context = canvas.getContext("2d");
        const scale = this.zoom * devicePixelRatio;
        // Whole pixels, or a hairline would show between chunks.
        const edge = (chunk: number, centre: number, pixels: number): number =>
            Math.round((chunk * CHUNK_CELLS - centre) * scale + pixels / 2);
        for (const [column, row] of this.#inSight()) {
            const key = String([column, row]);
            const picture = this.#chunks.get(key);
            if (!context || !picture) continue;
            const left = edge(column, this.centre[0], canvas.width);
            const top = edge(row, this.centre[1], canvas.height);
            const width = edge(column + 1, this.centre[0], canvas.width) - left;
            const height = edge(row + 1, this.centre[1], canvas.height) - top;
            context.imageSmoothingEnabled = width < picture.width;
            context.drawImage(picture, left, top, width, height);
        }
    }
}
