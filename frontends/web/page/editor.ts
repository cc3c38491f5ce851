// The model's text, applied as it is typed, with any error shown where it lies.
import { byId, make } from "./dom.js";
import { latestOnly } from "./latest.js";
import { locate } from "./locate.js";
import type { Playground } from "./playground.js";

const PAUSE_MILLISECONDS = 400;

export class Editor {
    readonly #input = byId<HTMLTextAreaElement>("model");
    // Lies behind the text area with the same text, which gives the marks their places.
    readonly #mirror = byId("mirror");
    readonly #error = byId("model-error");
    readonly #apply: (model: string) => Promise<void>;
    readonly #playground: Playground;
    #timer = 0;

    constructor(playground: Playground) {
        this.#playground = playground;
        this.#apply = latestOnly(async (model: string) => {
            try {
                if (model !== playground.setup.model) await playground.change({ model });
            } catch (error) {
                if (model === this.text) this.#showError((error as Error).message);
            }
        });
        this.#input.oninput = () => {
            this.#clearError();
            this.#timer = setTimeout(() => this.#apply(this.text), PAUSE_MILLISECONDS);
        };
        byId("restore").onclick = () => this.replace(playground.setup.set.model);
    }

    get text(): string {
        return this.#input.value;
    }

    /** Shows a text, and applies it unless it is the map's already. */
    load(model: string): Promise<void> {
        this.#input.value = model;
        this.#clearError();
        return this.#apply(model);
    }

    /** As `load`, but asks before it discards the user's edits. */
    async replace(model: string): Promise<void> {
        const edited = this.text !== this.#playground.setup.set.model && this.text !== model;
        if (!edited || confirm("Replace your edited rules?")) await this.load(model);
    }

    #clearError(): void {
        clearTimeout(this.#timer);
        this.#mirror.textContent = `${this.text}\n`;
        this.#error.hidden = true;
        this.#input.ariaInvalid = "false";
    }

    #showError(message: string): void {
        const { text } = this;
        const [start, end] = locate(text, message) ?? [0, 0];
        const mark = make("mark", {}, text.slice(start, end));
        this.#mirror.replaceChildren(text.slice(0, start), mark, `${text.slice(end)}\n`);
        this.#error.textContent = message;
        this.#error.hidden = false;
        this.#error.style.top = `${mark.offsetTop + mark.offsetHeight}px`;
        this.#input.ariaInvalid = "true";
        this.#error.scrollIntoView({ block: "nearest" });
    }
}
