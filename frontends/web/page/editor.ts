// The model's text, applied as it is typed, with any error marked where it lies.
import type { CodeView } from "./code-view.js";
import { byId } from "./dom.js";
import { latestOnly } from "./latest.js";
import { locate } from "./locate.js";
import type { Playground } from "./playground.js";
import type { Setup } from "./setup.js";

const PAUSE_MILLISECONDS = 400;

export class Editor {
    readonly #playground: Playground;
    readonly #apply = latestOnly((more: Partial<Setup>) => this.#applyNow(more));
    #view: CodeView | undefined;
    #error = "";
    #timer = 0;
    // The settings with which the draft has failed.
    #triedWith = "";

    constructor(playground: Playground) {
        this.#playground = playground;
        playground.addEventListener("document", () => this.#show());
        playground.addEventListener("setup", () => {
            if (this.#error && this.#triedWith !== this.#settings) this.#apply({});
        });
        byId("restore").onclick = () => this.replace(playground.setup.set.model);
    }

    /** The component is large, so it comes after the first map. */
    async appear(): Promise<void> {
        const { CodeView } = await import("./code-view.js");
        this.#view = new CodeView(byId("code"), (text) => {
            this.#playground.type(text);
            this.#showError("");
            this.#timer = setTimeout(() => this.#apply({}), PAUSE_MILLISECONDS);
        });
        this.#view.show(this.#playground.draft);
        this.#showError(this.#error);
    }

    /** Undo brings the earlier text back. `more` goes into the setup along with the new one. */
    replace(model: string, more: Partial<Setup> = {}): Promise<void> {
        this.#playground.type(model.replace(/\r\n?/g, "\n"), "");
        return this.#show(more);
    }

    get #settings(): string {
        const { size, set } = this.#playground.setup;
        return `${set.name} ${size}`;
    }

    #show(more: Partial<Setup> = {}): Promise<void> {
        this.#view?.show(this.#playground.draft);
        this.#showError("");
        return this.#apply(more);
    }

    async #applyNow(more: Partial<Setup>): Promise<void> {
        const playground = this.#playground;
        const model = playground.draft;
        this.#triedWith = this.#settings;
        try {
            if (model !== playground.setup.model || Object.keys(more).length > 0)
                await playground.change({ model, ...more }, { loosely: true });
            if (model === playground.draft) this.#showError("");
        } catch (error) {
            if (model === playground.draft) this.#showError((error as Error).message);
        }
    }

    #showError(message: string): void {
        clearTimeout(this.#timer);
        this.#error = message;
        byId("model-error").textContent = message;
        byId("model-error").hidden = !message;
        this.#view?.mark(message ? (locate(this.#playground.draft, message) ?? [0, 0]) : undefined);
    }
}
