// What a click, a stroke or a key does to a cell: collapse, choose, pin, erase or redo.
import { type Point, type Size, UNDECIDED } from "../weft/index.js";
import { cellAfter, cellsBetween, cellUnder, rectangleBetween } from "./cells.js";
import { offerCandidates } from "./chooser.js";
import { byId, chosen, make, radios, swatch } from "./dom.js";
import { placeOver, showSelection } from "./overlay.js";
import type { Playground } from "./playground.js";
import type { Board } from "./protocol.js";
import { clampTo } from "./setup.js";
import { tell } from "./status.js";
import { type Stroke, wireStrokes } from "./strokes.js";

const HINTS: Record<string, string> = {
    collapse: "Click an undecided cell to collapse it, and watch the wave spread.",
    choose: "Click an undecided cell to choose among its candidates.",
    pin: "Paint cells with the chosen tile. Pins stay through new maps.",
    erase: "Paint over pins to remove them.",
    redo: "Drag a rectangle to have it made again.",
};
const MAX_BRUSHES = 256;

function showBrushes(board: Board): void {
    const kept = chosen("brush");
    const firstPoses = [...board.palette.entries()]
        .filter(([pose, { name }]) => name !== board.palette[pose - 1]?.name)
        .slice(0, MAX_BRUSHES);
    const brushes = firstPoses.map(([pose, { name }]) => {
        const checked = pose === 0 || name === kept;
        const radio = make("input", {
            type: "radio",
            name: "brush",
            value: name,
            ariaLabel: name,
            checked,
        });
        return make("label", { title: name }, radio, swatch(board, pose));
    });
    byId("brushes").replaceChildren(...brushes);
}

function showTool(): void {
    byId("stage").dataset.tool = chosen("tool");
    byId("hint").textContent = HINTS[chosen("tool")] ?? "";
    if (matchMedia("(pointer: coarse)").matches && /pin|erase|redo/.test(chosen("tool")))
        byId("hint").append(" Hold, then drag.");
}

function takeTool(tool: string): void {
    radios("tool")
        .find(({ value }) => value === tool)
        ?.click();
}

export class Tools {
    readonly #playground: Playground;
    readonly #map = byId("map");
    #cursor: Point = [0, 0];

    constructor(playground: Playground) {
        this.#playground = playground;
        playground.addEventListener("setup", () => {
            if (playground.stage.scene) showBrushes(playground.stage.scene.board);
            this.#moveCursor(clampTo(this.#size, this.#cursor));
        });
        for (const radio of radios("tool")) radio.onchange = showTool;
        byId("brushes").onclick = () => takeTool("pin");
        showTool();
        this.#wirePointer();
        this.#map.onkeydown = (event) => this.#press(event);
    }

    get #size(): Size {
        return this.#playground.stage.scene?.board.size ?? [1, 1];
    }

    get #paints(): boolean {
        return ["pin", "erase"].includes(chosen("tool"));
    }

    #tileAt([x, y]: Point): string | undefined {
        const scene = this.#playground.stage.scene;
        return scene?.board.palette[scene.frame.cells[y * this.#size[0] + x] ?? UNDECIDED]?.name;
    }

    #moveCursor(at: Point): void {
        this.#cursor = at;
        placeOver(byId("cursor"), at);
    }

    #around([x, y]: Point): [Point, Size] {
        return rectangleBetween(
            clampTo(this.#size, [x - 2, y - 2]),
            clampTo(this.#size, [x + 2, y + 2]),
        );
    }

    async #use(tool: string, at: Point): Promise<void> {
        const playground = this.#playground;
        const tile = this.#tileAt(at);
        if (tool === "pin") await playground.act(["pin", at, chosen("brush")]);
        else if (tool === "erase") await playground.erase(at);
        else if (tool === "redo") await playground.act(["redo", ...this.#around(at)]);
        else if (tile !== undefined) tell(`[${at.join(", ")}] is decided: ${tile}.`, "news");
        else if (tool === "choose") await offerCandidates(playground, at);
        else await playground.act(["collapse", at]);
    }

    #stroke(): Stroke | undefined {
        const tool = chosen("tool");
        if (tool === "redo") return this.#selection();
        if (!this.#paints) return undefined;
        let last: Point | undefined;
        return {
            reach: (at) => {
                for (const passed of last ? cellsBetween(last, at) : [at]) this.#use(tool, passed);
                last = at;
            },
        };
    }

    #selection(): Stroke {
        let start: Point | undefined;
        let area: [Point, Size] | undefined;
        return {
            reach: (at) => {
                start ??= at;
                area = rectangleBetween(start, at);
                showSelection(area);
            },
            end: () => {
                showSelection();
                if (area) this.#playground.act(["redo", ...area]);
            },
        };
    }

    #wirePointer(): void {
        const map = this.#map;
        const cellOf = (event: MouseEvent): Point => cellUnder(event, this.#size);
        wireStrokes(map, {
            cellOf,
            begin: () => this.#stroke(),
            click: (at) => this.#use(chosen("tool"), at),
        });
        map.oncontextmenu = (event) => {
            event.preventDefault();
            if (!this.#stroke()) this.#use("choose", cellOf(event));
        };
        map.onpointermove = (event) => this.#moveCursor(cellOf(event));
    }

    #press(event: KeyboardEvent): void {
        const next = cellAfter(event, this.#cursor, this.#size);
        if (next) {
            this.#moveCursor(next);
            tell(`[${next.join(", ")}]: ${this.#tileAt(next) ?? "undecided"}`, "news");
        } else if (event.key === "Enter" || event.key === " ") {
            event.preventDefault();
            this.#use(event.shiftKey ? "choose" : chosen("tool"), this.#cursor);
        } else if (event.key === "Delete" || event.key === "Backspace") {
            this.#use("erase", this.#cursor);
        }
    }
}
