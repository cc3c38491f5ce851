// The page's entry: it puts the parts together and keeps the frames coming.
import { wireConstraints } from "./constraints.js";
import { wireControls } from "./controls.js";
import { Documents } from "./documents.js";
import { wireDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { wireLearning } from "./learning.js";
import { Playground } from "./playground.js";
import { loadSets } from "./sets.js";
import { wireAddress } from "./sharing.js";
import { Shelf } from "./shelf.js";
import { tell } from "./status.js";
import { Tools } from "./tools.js";

async function start(): Promise<void> {
    const documents = new Documents(await loadSets());
    const playground = new Playground(documents, await documents.resume(location.hash));
    const editor = new Editor(playground);
    new Shelf(playground, editor);
    new Tools(playground);
    wireControls(playground);
    wireConstraints(playground);
    wireLearning(playground, editor);
    wireDownloads(playground);
    const tick = (now: number): void => {
        requestAnimationFrame(tick);
        playground.tick(now);
    };
    requestAnimationFrame(tick);
    await wireAddress(playground);
    await editor.appear();
}

// Whatever a control sets going and nobody catches, such as a bad seed, is told in one place.
addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    tell((event.reason as Error).message);
});
start();
