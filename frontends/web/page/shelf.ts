// The row of tilesets, which also takes in the user's own files.
import { byId, choose, make } from "./dom.js";
import type { Editor } from "./editor.js";
import type { Playground } from "./playground.js";
import { SAMPLE, sampleSet, type TileSet } from "./sets.js";
import { tell } from "./status.js";

/** Adds a tileset's radio button, unless it is there. */
export function offerSet({ name, title }: TileSet, pick: () => unknown): void {
    if (document.querySelector(`#sets [value=${name}]`)) return;
    const radio = make("input", { type: "radio", name: "set", value: name, onchange: pick });
    byId("sets").append(make("label", {}, radio, make("span", {}, title)));
}

function parse(text: string): { version?: unknown; cells?: unknown; size?: unknown } {
    try {
        return JSON.parse(text) ?? {};
    } catch {
        // The editor will show where the fault lies.
        return {};
    }
}

export class Shelf {
    readonly #playground: Playground;
    readonly #editor: Editor;

    constructor(playground: Playground, editor: Editor) {
        this.#playground = playground;
        this.#editor = editor;
        for (const set of playground.documents.sets) this.#offer(set);
        playground.documents.load(SAMPLE).then((work) => work && this.#offer(work.setup.set));
        playground.addEventListener("setup", () => {
            this.#offer(playground.setup.set);
            choose("set", playground.setup.set.name);
        });
        this.#wireFiles();
    }

    #offer(set: TileSet): void {
        const playground = this.#playground;
        offerSet(set, () =>
            playground.show(() => playground.documents.open(set, playground.setup)),
        );
    }

    // Edited rules stay, as do the pins, since it is most often the same picture or a later one.
    async #openPicture(file: File): Promise<void> {
        const playground = this.#playground;
        const set = await sampleSet(file);
        await playground.show(async () => {
            const { setup, draft } = await playground.documents.open(set, playground.setup);
            const unedited = (text: string): string =>
                text === setup.set.model ? set.model : text;
            const way = setup.set.picture?.key === set.picture?.key ? setup.way : set.way;
            return {
                setup: { ...setup, set, way, model: unedited(setup.model) },
                draft: unedited(draft),
            };
        });
    }

    async #openRules(file: File): Promise<void> {
        const text = await file.text();
        const { version, cells, size } = parse(text);
        if (version && cells)
            throw new Error("it is a finished map. Open takes rules, as ↓ Model gives them");
        await this.#editor.replace(text, size ? { size: undefined } : {});
    }

    async #open(file: File | undefined): Promise<void> {
        if (!file) return;
        try {
            await (file.name.toLowerCase().endsWith(".json")
                ? this.#openRules(file)
                : this.#openPicture(file));
        } catch (error) {
            tell(`Cannot use ${file.name}: ${(error as Error).message}`);
            byId("message").scrollIntoView({ block: "nearest" });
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
        // It is taken on the way down, before the editor would paste the file's text.
        const take = (event: DragEvent): void => {
            if (!hasFiles(event)) return;
            event.preventDefault();
            event.stopPropagation();
            this.#open(event.dataTransfer?.files[0]);
        };
        addEventListener("drop", take, { capture: true });
    }
}
