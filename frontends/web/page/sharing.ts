// Taking a map away, as a file or as a link, and coming back by one.
import { type Link, readAddress, readTilesetOnly, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import type { Editor } from "./editor.js";
import type { Playground } from "./playground.js";
import type { TileSet } from "./sets.js";
import { tell } from "./status.js";
import { canvasOf, download } from "./transfer.js";

// Safari refuses more than 100 changes of address in 30 seconds.
export const ADDRESS_MILLISECONDS = 350;

export function wireSharing(playground: Playground): void {
    const name = (): string => `${playground.setup.set.name}-${playground.setup.seed}`;
    byId("save-png").onclick = async () => {
        const picture = await playground.remote.call("picture");
        download(`${name()}.png`, await canvasOf(picture).convertToBlob());
    };
    byId("save-json").onclick = async () => {
        const text = JSON.stringify(await playground.remote.call("map"));
        download(`${name()}.json`, new Blob([text, "\n"], { type: "application/json" }));
    };
    playground.addEventListener("setup", () => {
        const journal = { steps: 0, actions: [] };
        const link = { setup: playground.setup, journal, playing: true };
        byId<HTMLAnchorElement>("to-world").hash = writeAddress(link);
    });
    byId("copy-link").onclick = async () => {
        await navigator.clipboard.writeText(
            new URL(writeAddress(playground.link), location.href).href,
        );
        tell("Copied a link to this map.", "news");
    };
}

/** Keeps the address in step with the page, and the page with the address. */
export async function wireAddress(
    playground: Playground,
    editor: Editor,
    sets: readonly TileSet[],
): Promise<void> {
    let timer = 0;
    const update = (): void => {
        timer = 0;
        const fragment = writeAddress(playground.link);
        if (fragment !== location.hash) history.replaceState(null, "", fragment);
    };
    const show = async (link: Link): Promise<void> => {
        await playground.follow(link);
        await editor.load(link.setup.model);
    };
    const follow = async (): Promise<void> => {
        clearTimeout(timer);
        timer = 0;
        const fragment = location.hash;
        try {
            await show(await readAddress(fragment, sets));
        } catch (error) {
            await show(await readTilesetOnly(fragment, sets));
            // The model is the one part of a link that may have been much work.
            const model = new URLSearchParams(fragment.slice(1)).get("model");
            if (model) await editor.load(model);
            tell(`Cannot follow the link: ${(error as Error).message}`);
        }
    };
    playground.addEventListener("change", () => {
        timer ||= setTimeout(update, ADDRESS_MILLISECONDS);
    });
    addEventListener("hashchange", follow);
    await follow();
}
