// The controls of the search: its pace, size and seed.
import { byId, chosen, radios } from "./dom.js";
import { latestOnly } from "./latest.js";
import type { Playground } from "./playground.js";
import { drawSeed } from "./setup.js";
import { tell } from "./status.js";

const SHORTCUTS: Record<string, string> = { n: "new-map", b: "back", s: "step", a: "auto" };

function wireTransport(playground: Playground): void {
    const clearUnlessFailed = (): void => {
        if (playground.stage.scene?.frame.outcome === "running") tell("");
    };
    byId("new-map").onclick = () => playground.change({ seed: drawSeed() });
    byId("step").onclick = () => {
        playground.playing = false;
        clearUnlessFailed();
        return playground.advance(1);
    };
    byId("back").onclick = () => {
        playground.playing = false;
        return playground.act(["undo"]);
    };
    byId("auto").onclick = () => {
        playground.playing = !playground.playing;
        clearUnlessFailed();
    };
    playground.addEventListener("change", () => {
        byId("auto").ariaPressed = String(playground.playing);
        const isOpen = playground.stage.scene?.frame.outcome === "running";
        byId("paused").hidden = !isOpen || playground.isRunning;
    });
    for (const radio of radios("speed"))
        radio.onchange = () => {
            playground.millisecondsAStep = Number(chosen("speed"));
        };
}

function wireSizeAndSeed(playground: Playground): void {
    const size = byId<HTMLInputElement>("size");
    const ownSize = byId<HTMLInputElement>("own-size");
    const seed = byId<HTMLInputElement>("seed");
    const resize = latestOnly((cells: number | undefined) =>
        playground.change({ size: cells }, { loosely: true }),
    );
    size.oninput = () => resize(size.valueAsNumber);
    ownSize.onchange = () => resize(ownSize.checked ? undefined : size.valueAsNumber);
    seed.onchange = () => playground.change({ seed: seed.value.trim() });
    playground.addEventListener("setup", () => {
        const { setup, stage } = playground;
        // The slider may be ahead of the map while it is in use.
        if (setup.size && document.activeElement !== size) size.valueAsNumber = setup.size;
        if (document.activeElement !== seed) seed.value = setup.seed;
        ownSize.checked = setup.size === undefined;
        byId("size-shown").textContent = stage.scene?.board.size.join(" × ") ?? "";
    });
}

function wireHistory(playground: Playground): void {
    const { documents } = playground;
    for (const [id, step] of [
        ["undo", -1],
        ["redo", 1],
    ] as const) {
        const button = byId<HTMLButtonElement>(id);
        button.onclick = () => playground.go(step);
        playground.addEventListener("saved", () => {
            button.disabled = !documents.canGo(playground.setup.set, step);
        });
    }
}

function shortcutFor({
    key,
    ctrlKey,
    metaKey,
    shiftKey,
    altKey,
}: KeyboardEvent): string | undefined {
    if (altKey) return undefined;
    if (!ctrlKey && !metaKey) return SHORTCUTS[key];
    if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
    return key === "y" ? "redo" : undefined;
}

function pressShortcut(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches(
        "[contenteditable], select, input[type=text], input[type=number], dialog *",
    );
    const id = shortcutFor(event);
    if (!id || typing) return;
    event.preventDefault();
    byId(id).click();
}

export function wireControls(playground: Playground): void {
    wireTransport(playground);
    wireSizeAndSeed(playground);
    wireHistory(playground);
    byId("drop-aside").onclick = () =>
        playground.change({ pins: playground.stage.scene?.frame.pins ?? [] });
    addEventListener("keydown", pressShortcut);
}
