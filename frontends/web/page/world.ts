// The entry of the page of worlds. Its address is that of the playground, with a place added.
import type { Point } from "../weft/index.js";
import { linkTo, writeAddress } from "./address.js";
import { AddressBar } from "./address-bar.js";
import { Documents, type Work } from "./documents.js";
import { byId, choose } from "./dom.js";
import { latestOnly } from "./latest.js";
import { Remote } from "./remote.js";
import { hasWorld, loadSets, SAMPLE, type TileSet } from "./sets.js";
import { drawSeed, recipeOf, type Setup } from "./setup.js";
import { offerSet } from "./shelf.js";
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
    readonly #documents: Documents;
    readonly #open = latestOnly((setup: Setup) => this.#openNow(setup));
    readonly bar = new AddressBar(
        () => this.#address(),
        (fragment, isOwn) => this.#follow(fragment, isOwn),
    );
    #work: Work;
    #failed = false;
    #counts = { blocks: 0, fallbacks: 0 };

    constructor(documents: Documents, work: Work) {
        this.#documents = documents;
        this.#work = work;
        wireGestures(byId<HTMLCanvasElement>("world"), this.#view);
        this.#view.addEventListener("change", () => this.#showState());
        for (const set of documents.sets.filter(hasWorld)) this.#offer(set);
        documents.load(SAMPLE).then((own) => own && this.#offer(own.setup.set));
        byId("new-world").onclick = () => this.#change({ seed: drawSeed() });
        field("seed").onchange = () => this.#change({ seed: field("seed").value.trim() });
        field("connected").onchange = () => this.#change({ connected: field("connected").checked });
        field("place").onchange = async () => {
            this.#view.goTo(parsePlace(field("place").value));
            tell("");
        };
    }

    #offer(set: TileSet): void {
        offerSet(set, async () => this.#show(await this.#documents.open(set, this.#work.setup)));
    }

    #change(changes: Partial<Setup>): Promise<void> {
        return this.#show({ ...this.#work, setup: { ...this.#work.setup, ...changes } });
    }

    #show(work: Work): Promise<void> {
        const { set, seed, connected } = work.setup;
        this.#work = work;
        this.#offer(set);
        choose("set", set.name);
        field("seed").value = seed;
        field("connected").checked = connected;
        return this.#open(work.setup);
    }

    async #openNow(setup: Setup): Promise<void> {
        this.#failed = false;
        this.#view.show();
        try {
            const { leftOut } = await this.#remote.call("openWorld", await recipeOf(setup));
            if (setup === this.#work.setup) this.#documents.save(this.#work);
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

    get #place(): number[] {
        return this.#view.centre.map((coordinate) => Math.round(coordinate ?? 0));
    }

    #address(): string {
        const zoom = Number(this.#view.zoom.toFixed(1));
        return `${writeAddress(linkTo(this.#work.setup))}&at=${this.#place}&zoom=${zoom}`;
    }

    #showState(): void {
        document.body.dataset.busy = String(!this.#failed && !this.#view.complete);
        if (document.activeElement !== field("place"))
            field("place").value = this.#place.join(", ");
        byId("blocks").textContent = this.#counts.blocks.toLocaleString("en");
        byId("fallbacks").textContent = this.#counts.fallbacks.toLocaleString("en");
        byId<HTMLAnchorElement>("to-playground").hash = `set=${this.#work.setup.set.name}`;
        this.bar.update(this.#work.setup.set.name);
    }

    async #follow(fragment: string, isOwn: boolean): Promise<void> {
        const fields = new URLSearchParams(fragment.slice(1));
        let problem = "";
        let work: Work;
        try {
            work = await this.#documents.follow(fragment, isOwn);
            this.#view.goTo(
                parsePlace(fields.get("at") ?? "0,0"),
                Number(fields.get("zoom")) || undefined,
            );
        } catch (error) {
            work = await this.#documents.resume(fragment);
            problem = `Cannot follow the link: ${(error as Error).message}`;
        }
        if (!hasWorld(work.setup.set)) {
            problem = `${work.setup.set.title} needs the edges of a map, so here is another world.`;
            work = await this.#documents.open(this.#documents.sets[0] as TileSet, work.setup);
        }
        await this.#show(work);
        if (problem) tell(problem);
    }
}

async function start(): Promise<void> {
    const documents = new Documents(await loadSets());
    await new WorldPage(documents, await documents.resume(location.hash)).bar.start();
}

addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    tell((event.reason as Error).message);
});
start();
