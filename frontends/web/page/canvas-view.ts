// Draws a scene on a plain 2D canvas, as layers that are each stretched over the map.
import { type Drawing, UNDECIDED } from "../weft/index.js";
import { placeInAtlas } from "./atlas.js";
import {
    ENTROPY,
    FLASH_SECONDS,
    type Look,
    type Scene,
    STRIDE,
    UNDONE_AT,
    type View,
} from "./scene.js";
import { canvasOf, contextOf } from "./transfer.js";

const NIGHT = [18, 20, 33] as const;
const AMBER = [255, 173, 51] as const;

/** The decided cells, of which only those that have changed are drawn again. */
class TileLayer {
    readonly canvas: OffscreenCanvas;
    readonly scene: Scene;
    readonly #atlas: OffscreenCanvas;
    readonly #drawn: Int32Array;

    constructor(scene: Scene, width: number, height: number) {
        this.scene = scene;
        this.canvas = new OffscreenCanvas(width, height);
        this.#atlas = canvasOf(scene.board.atlas);
        this.#drawn = new Int32Array(scene.frame.cells.length).fill(UNDECIDED);
    }

    update(): void {
        const { board, frame } = this.scene;
        const [[columns, rows], [tileWidth, tileHeight]] = [board.size, board.tileSize];
        const context = contextOf(this.canvas);
        const edgeX = (column: number): number =>
            Math.round((column * this.canvas.width) / columns);
        const edgeY = (row: number): number => Math.round((row * this.canvas.height) / rows);
        context.imageSmoothingEnabled = false;
        frame.cells.forEach((pose, cell) => {
            if (pose === this.#drawn[cell]) return;
            const [x, y] = [cell % columns, Math.floor(cell / columns)];
            const box = [
                edgeX(x),
                edgeY(y),
                edgeX(x + 1) - edgeX(x),
                edgeY(y + 1) - edgeY(y),
            ] as const;
            context.clearRect(...box);
            if (pose !== UNDECIDED)
                context.drawImage(
                    this.#atlas,
                    ...placeInAtlas(board, pose),
                    tileWidth,
                    tileHeight,
                    ...box,
                );
        });
        this.#drawn.set(frame.cells);
    }
}

// One pixel a cell: darkness that flickers with its entropy, or the flash of being undone.
function veil({ state, tint, frame }: Scene, look: Look, seconds: number): Drawing {
    const data = new Uint8ClampedArray(tint.data.length);
    for (let cell = 0; cell < frame.cells.length; cell++) {
        const flash = 1 - (seconds - (state[cell * STRIDE + UNDONE_AT] ?? 0)) / FLASH_SECONDS;
        if (flash <= 0 && frame.cells[cell] !== UNDECIDED) continue;
        const flicker = Math.sin(cell * cell + (look.still ? 0 : seconds * 3));
        const darkness = 0.15 + (state[cell * STRIDE + ENTROPY] ?? 0) * (0.45 + 0.06 * flicker);
        data.set(flash > 0 ? AMBER : NIGHT, cell * 4);
        data[cell * 4 + 3] = 255 * (flash > 0 ? 0.8 * flash : darkness);
    }
    return { ...tint, data };
}

export class CanvasView implements View {
    readonly #context: CanvasRenderingContext2D;
    #tiles: TileLayer | undefined;

    constructor(context: CanvasRenderingContext2D) {
        this.#context = context;
    }

    #tilesOf(scene: Scene): OffscreenCanvas {
        const { width, height } = this.#context.canvas;
        const layer = this.#tiles;
        const fits =
            layer?.scene === scene &&
            layer.canvas.width === width &&
            layer.canvas.height === height;
        this.#tiles = fits ? layer : new TileLayer(scene, width, height);
        this.#tiles.update();
        return this.#tiles.canvas;
    }

    #drawGrid({ board: { size } }: Scene): void {
        const context = this.#context;
        const { width, height } = context.canvas;
        context.fillStyle = "#0006";
        for (let x = 0; x < size[0]; x++)
            context.fillRect(Math.round((x * width) / size[0]), 0, 1, height);
        for (let y = 0; y < size[1]; y++)
            context.fillRect(0, Math.round((y * height) / size[1]), width, 1);
    }

    draw(scene: Scene, look: Look, seconds: number): void {
        const context = this.#context;
        const { width, height } = context.canvas;
        context.imageSmoothingEnabled = false;
        context.clearRect(0, 0, width, height);
        const over = [veil(scene, look, seconds), scene.tint].map(canvasOf);
        for (const layer of [canvasOf(scene.blend), this.#tilesOf(scene), ...over])
            context.drawImage(layer, 0, 0, width, height);
        if (look.grid) this.#drawGrid(scene);
    }
}
