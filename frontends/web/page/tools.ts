// What a click, a stroke or a key does to a cell: collapse, choose, pin or erase.
import { type Point, type Size, UNDECIDED } from "../weft/index.js";
import { cellAfter, cellsBetween, cellUnder } from "./cells.js";
import { offerCandidates } from "./chooser.js";
import { byId, chosen, make, radios, swatch } from "./dom.js";
import { placeOver } from "./overlay.js";
import type { Playground } from "./playground.js";
import type { Board } from "./protocol.js";
import { clampTo } from "./setup.js";
import { tell } from "./status.js";

const HINTS: Record<string, string> = {
    collapse: "Click an undecided cell to collapse it, and watch the wave spread.",
    choose: "Click an undecided cell to choose among its candidates.",
    pin: "Paint cells with the chosen tile. Pins stay through new maps.",
    erase: "Paint over pins to remove them.",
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
    #strokeEnd: Point | undefined;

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

    async #use(tool: string, at: Point): Promise<void> {
        const playground = this.#playground;

        const tile = this.#tileAt(at);
        if (tool === "pin") await playground.act(["pin", at, chosen("brush")]);
        else if (tool === "erase") await playground.erase(at);
        else if (tile !== undefined) tell(`[${at.join(", ")}] is decided: ${tile}.`, "news");
        else if (tool === "choose") await offerCandidates(playground, at);
        else await playground.act(["collapse", at]);
    }

    #wirePointer(): void {
        const map = this.#map;
        // Collapsing waits for a click, so that a finger can still scroll the page from the map.
        map.onclick = (event) => {
            if (!this.#paints) this.#use(chosen("tool"), cellUnder(event, this.#size));
        };
        map.oncontextmenu = (event) => {
            event.preventDefault();
            if (!this.#paints) this.#use("choose", cellUnder(event, this.#size));
        };
        map.onpointerdown = (event) => {
            if (!this.#paints || event.button !== 0) return;
            map.setPointerCapture(event.pointerId);
            this.#strokeEnd = cellUnder(event, this.#size);
            this.#use(chosen("tool"), this.#strokeEnd);
        };
        map.onpointermove = (event) => {
            const at = cellUnder(event, this.#size);
            this.#moveCursor(at);
            if (!this.#strokeEnd) return;
            for (const passed of cellsBetween(this.#strokeEnd, at))
                this.#use(chosen("tool"), passed);
            this.#strokeEnd = at;
        };
        map.onlostpointercapture = () => {
            this.#strokeEnd = undefined;
        };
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
