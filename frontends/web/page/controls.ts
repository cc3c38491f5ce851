// The controls of the search: its pace, size and seed.
import { byId, chosen, radios } from "./dom.js";
import { latestOnly } from "./latest.js";
import type { Playground } from "./playground.js";
import { drawSeed } from "./setup.js";

const SHORTCUTS: Record<string, string> = { n: "new-map", b: "back", s: "step", a: "auto" };

function wireTransport(playground: Playground): void {
    byId("new-map").onclick = () => playground.change({ seed: drawSeed() });
    byId("step").onclick = () => {
        playground.playing = false;
        return playground.advance(1);
    };
    byId("back").onclick = () => {
        playground.playing = false;
        return playground.act(["undo"]);
    };
    byId("auto").onclick = () => {
        playground.playing = !playground.playing;
    };
    playground.addEventListener("change", () => {
        byId("auto").ariaPressed = String(playground.playing);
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
    const resize = latestOnly((cells: number | undefined) => playground.change({ size: cells }));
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

function pressShortcut(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches(
        "textarea, select, input[type=text], dialog *",
    );
    const id = SHORTCUTS[event.key];
    if (id && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) byId(id).click();
}

export function wireControls(playground: Playground): void {
    wireTransport(playground);
    wireSizeAndSeed(playground);
    addEventListener("keydown", pressShortcut);
}
