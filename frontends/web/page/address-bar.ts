// The browser's address, which a page writes as it changes, and follows when the user changes it.

// Safari refuses more than 100 changes of address in 30 seconds.
const PAUSE_MILLISECONDS = 350;

const OWN = "own";

/** `isOwn` says that the page is opening at an address that it wrote, as after a reload. */
type Follower = (fragment: string, isOwn: boolean) => Promise<void>;

export class AddressBar {
    readonly #describe: () => string;
    readonly #follow: Follower;
    // What the page has written or followed last. Any other address is the user's, on its way here.
    #known: string | undefined;
    #timer = 0;
    #tileset = "";

    constructor(describe: () => string, follow: Follower) {
        this.#describe = describe;
        this.#follow = follow;
        addEventListener("hashchange", () => this.#arrive(false));
        // A page that the browser has kept in memory knows nothing of what was done meanwhile.
        addEventListener("pageshow", ({ persisted }) => persisted && this.start());
    }

    start(): Promise<void> {
        return this.#arrive(history.state === OWN);
    }

    async #arrive(isOwn: boolean): Promise<void> {
        const fragment = location.hash;
        this.#known = undefined;
        try {
            await this.#follow(fragment, isOwn);
        } finally {
            if (location.hash === fragment) this.#known = fragment;
            this.update();
        }
    }

    /** Writes the address soon. Another tileset cannot wait, as a reload finds the work by it. */
    update(tileset = this.#tileset): void {
        if (tileset !== this.#tileset) this.#write();
        this.#tileset = tileset;
        this.#timer ||= setTimeout(() => this.#write(), PAUSE_MILLISECONDS);
    }

    #write(): void {
        clearTimeout(this.#timer);
        this.#timer = 0;
        const fragment = this.#describe();
        if (location.hash !== this.#known) return;
        if (fragment === this.#known && history.state === OWN) return;
        history.replaceState(OWN, "", fragment);
        this.#known = location.hash;
    }
}
