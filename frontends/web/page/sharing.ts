// Links: giving one, and coming back by one.
import { fitsInLink, linkTo, writeAddress } from "./address.js";
import { AddressBar } from "./address-bar.js";
import { byId } from "./dom.js";
import type { Playground } from "./playground.js";
import { tell } from "./status.js";

async function follow(playground: Playground, fragment: string, isOwn: boolean): Promise<void> {
    const { documents } = playground;
    try {
        const link = await documents.follow(fragment, isOwn);
        await playground.follow(link);
        if (link.replaces) tell("This is the link's map. Undo brings back your own work.", "news");
    } catch (error) {
        const work = await documents.resume(fragment);
        // The model is the one part of a link that may have been much work.
        const draft = new URLSearchParams(fragment.slice(1)).get("model") ?? work.draft;
        await playground.follow({ ...linkTo(work.setup), draft });
        tell(`Cannot follow the link: ${(error as Error).message}`);
    }
}

async function copyLink({ link }: Playground): Promise<void> {
    await navigator.clipboard.writeText(new URL(writeAddress(link), location.href).href);
    if (fitsInLink(link.setup.set)) tell("Copied a link to this map.", "news");
    else tell("Copied a link, which works only in this browser: the picture is too large for one.");
}

/** Keeps the address in step with the page, and the page with the address. */
export function wireAddress(playground: Playground): Promise<void> {
    const bar = new AddressBar(
        () => writeAddress(playground.link),
        (fragment, isOwn) => follow(playground, fragment, isOwn),
    );
    playground.addEventListener("change", () => bar.update(playground.setup.set.name));
    playground.addEventListener("setup", () => {
        byId<HTMLAnchorElement>("to-world").hash = `set=${playground.setup.set.name}`;
    });
    byId("copy-link").onclick = () => copyLink(playground);
    return bar.start();
}
