// The page's entry: it puts the parts together and keeps the frames coming.
import { wireConstraints } from "./constraints.js";
import { wireControls } from "./controls.js";
import { Editor } from "./editor.js";
import { Playground } from "./playground.js";
import { loadSets, type TileSet } from "./sets.js";
import { usualSetup } from "./setup.js";
import { wireAddress, wireSharing } from "./sharing.js";
import { Shelf } from "./shelf.js";
import { tell } from "./status.js";
import { Tools } from "./tools.js";

async function start(): Promise<void> {
    const sets = await loadSets();
    const playground = new Playground(usualSetup(sets[0] as TileSet));
    const editor = new Editor(playground);
    new Shelf(playground, editor, sets);
    new Tools(playground);
    wireControls(playground);
    wireConstraints(playground);
    wireSharing(playground);
    const tick = (now: number): void => {
        requestAnimationFrame(tick);
        playground.tick(now);
    };
    requestAnimationFrame(tick);
    await wireAddress(playground, editor, sets);
}

// Whatever a control sets going and nobody catches, such as a bad seed, is told in one place.
addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    tell((event.reason as Error).message);
});
start();
