// The entry of the page of worlds. Its address is that of the playground, with a place added.
import type { Point } from "../weft/index.js";
import { readAddress, readTilesetOnly, writeAddress } from "./address.js";
import { byId, choose, make } from "./dom.js";
import { latestOnly } from "./latest.js";
import { Remote } from "./remote.js";
import { loadSets, type TileSet } from "./sets.js";
import { drawSeed, recipeOf, type Setup, usualSetup } from "./setup.js";
import { ADDRESS_MILLISECONDS } from "./sharing.js";
import { tell } from "./status.js";
import { wireGestures } from "./world-gestures.js";
import type { Chunk } from "./world-service.js";
import { MAX_DISTANCE, WorldView } from "./world-view.js";

const field = (id: string): HTMLInputElement => byId<HTMLInputElement>(id);

function parsePlace(text: string): Point {
    const [x, y] = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
    if (x !== undefined && y !== undefined && Math.max(Math.abs(x), Math.abs(y)) <= MAX_DISTANCE)
        return [x, y];
    throw new Error(`A place is x, y: whole numbers within ${MAX_DISTANCE.toLocaleString("en")}.`);
}

class WorldPage {
    readonly #remote = new Remote();
    readonly #view = new WorldView(byId<HTMLCanvasElement>("world"));
    readonly #sets: readonly TileSet[];
    readonly #open = latestOnly((setup: Setup) => this.#openNow(setup));
    #setup: Setup;
    #failed = false;
    #counts = { blocks: 0, fallbacks: 0 };
    #addressTimer = 0;

    constructor(sets: readonly TileSet[]) {
        this.#sets = sets;
        this.#setup = usualSetup(sets[0] as TileSet);
        wireGestures(byId<HTMLCanvasElement>("world"), this.#view);
        this.#view.addEventListener("change", () => this.#showState());
        // A set of fixed height has a ground, and so no world.
        byId("sets").append(...sets.filter((set) => !set.height).map((set) => this.#radio(set)));
        byId("new-world").onclick = () => this.#change({ seed: drawSeed() });
        field("seed").onchange = () => this.#change({ seed: field("seed").value.trim() });
        field("connected").onchange = () => this.#change({ connected: field("connected").checked });
        field("place").onchange = async () => {
            this.#view.goTo(parsePlace(field("place").value));
            tell("");
        };
    }

    #radio(set: TileSet): HTMLElement {
        const input = make("input", { type: "radio", name: "set", value: set.name });
        input.onchange = () => this.#change({ ...usualSetup(set), seed: this.#setup.seed });
        return make("label", {}, input, make("span", {}, set.title));
    }

    #change(changes: Partial<Setup>): Promise<void> {
        this.#setup = { ...this.#setup, ...changes };
        choose("set", this.#setup.set.name);
        field("seed").value = this.#setup.seed;
        field("connected").checked = this.#setup.connected;
        return this.#open(this.#setup);
    }

    async #openNow(setup: Setup): Promise<void> {
        this.#failed = false;
        this.#view.show();
        try {
            const { leftOut } = await this.#remote.call("openWorld", await recipeOf(setup));
            const names = [...new Set(leftOut)].join(", ");
            tell(names && `Left out, since a world has no edges or end: ${names}.`, "news");
            this.#counts = { blocks: 0, fallbacks: 0 };
            this.#view.show((column, row) => this.#chunk(column, row));
        } catch (error) {
            this.#failed = true;
            tell((error as Error).message);
            this.#showState();
        }
    }

    async #chunk(column: number, row: number): Promise<Chunk> {
        const chunk = await this.#remote.call("worldChunk", column, row);
        this.#counts.blocks += chunk.tally.blocks;
        this.#counts.fallbacks += chunk.tally.fallbacks;
        return chunk;
    }

    #showState(): void {
        const place = this.#view.centre.map((coordinate) => Math.round(coordinate ?? 0));
        const journal = { steps: 0, actions: [] };
        const playground = writeAddress({ setup: this.#setup, journal, playing: true });
        document.body.dataset.busy = String(!this.#failed && !this.#view.complete);
        if (document.activeElement !== field("place")) field("place").value = place.join(", ");
        byId("blocks").textContent = this.#counts.blocks.toLocaleString("en");
        byId("fallbacks").textContent = this.#counts.fallbacks.toLocaleString("en");
        byId<HTMLAnchorElement>("to-playground").hash = playground;
        const address = `${playground}&at=${place}&zoom=${Number(this.#view.zoom.toFixed(1))}`;
        clearTimeout(this.#addressTimer);
        this.#addressTimer = setTimeout(
            () => history.replaceState(null, "", address),
            ADDRESS_MILLISECONDS,
        );
    }

    async follow(fragment: string): Promise<void> {
        clearTimeout(this.#addressTimer);
        const fields = new URLSearchParams(fragment.slice(1));
        try {
            const { setup } = await readAddress(fragment, this.#sets);
            this.#view.goTo(
                parsePlace(fields.get("at") ?? "0,0"),
                Number(fields.get("zoom")) || undefined,
            );
            await this.#change(setup);
        } catch (error) {
            await this.#change((await readTilesetOnly(fragment, this.#sets)).setup);
            tell(`Cannot follow the link: ${(error as Error).message}`);
        }
    }
}

async function start(): Promise<void> {
    const fragment = location.hash;
    const page = new WorldPage(await loadSets());
    addEventListener("hashchange", () => page.follow(location.hash));
    await page.follow(fragment);
}

addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    tell((event.reason as Error).message);
});
start();
