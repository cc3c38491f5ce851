// The row of tilesets, which takes in the user's own files and keeps each set's edits.
import { byId, choose, make } from "./dom.js";
import type { Editor } from "./editor.js";
import type { Playground } from "./playground.js";
import { SAMPLE, sampleSet, type TileSet } from "./sets.js";
import type { Setup } from "./setup.js";
import { tell } from "./status.js";

export class Shelf {
    readonly #playground: Playground;
    readonly #editor: Editor;
    readonly #drafts = new Map<TileSet, string>();
    readonly #labels = new Map<string, HTMLElement>();

    constructor(playground: Playground, editor: Editor, sets: readonly TileSet[]) {
        this.#playground = playground;
        this.#editor = editor;
        for (const set of sets) this.#offer(set);
        playground.addEventListener("setup", () => {
            const { set } = playground.setup;
            if (set.name === SAMPLE) this.#offer(set);
            choose("set", set.name);
        });
        this.#wireFiles();
    }

    #offer(set: TileSet): void {
        const label = this.#labels.get(set.name) ?? this.#addLabel(set);
        label.onchange = () => this.#switchTo(set);
    }

    #addLabel({ name, title }: TileSet): HTMLElement {
        const radio = make("input", { type: "radio", name: "set", value: name });
        const label = make("label", {}, radio, make("span", {}, title));
        this.#labels.set(name, label);
        return byId("sets").appendChild(label);
    }

    // A draft may be faulty, so the set's own model comes first.
    async #switchTo(set: TileSet, more: Partial<Setup> = {}): Promise<void> {
        const playground = this.#playground;
        this.#drafts.set(playground.setup.set, this.#editor.text);
        await playground.change({ set, model: set.model, way: set.way, ...more });
        await this.#editor.load(this.#drafts.get(set) ?? set.model);
    }

    async #open(file: File | undefined): Promise<void> {
        if (!file) return;
        try {
            if (file.name.toLowerCase().endsWith(".json"))
                return await this.#editor.replace(await file.text());
            const set = await sampleSet(file);
            const bytes = new Uint8Array(await file.arrayBuffer());
            const picture = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
            await this.#switchTo(set, { picture, connected: false, ends: undefined });
        } catch (error) {
            tell(`Cannot use ${file.name}: ${(error as Error).message}`);
        }
    }

    #wireFiles(): void {
        const picker = byId<HTMLInputElement>("file");
        picker.onchange = async () => {
            await this.#open(picker.files?.[0]);
            // So that the same file, once mended, can be picked again.
            picker.value = "";
        };
        const hasFiles = (event: DragEvent): boolean =>
            event.dataTransfer?.types.includes("Files") ?? false;
        addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
        addEventListener("drop", (event) => {
            if (!hasFiles(event)) return;
            event.preventDefault();
            this.#open(event.dataTransfer?.files[0]);
        });
    }
}
