// The switches for a model that has a sample. Each only edits the rules, and shows what they say.
import { byId } from "./dom.js";
import type { Editor } from "./editor.js";
import type { Playground } from "./playground.js";
import { spellModel } from "./sets.js";
import { tell } from "./status.js";

interface Sample {
    file?: unknown;
    tile_size?: number[] | undefined;
    offset?: number[] | undefined;
    pattern?: number | undefined;
    neighbors?: number | undefined;
    symmetry?: number | string | undefined;
    wrap?: boolean | undefined;
    ground?: boolean | undefined;
}

interface Model {
    sample?: Sample;
    preferences?: { type: string }[] | undefined;
}

const field = (id: string): HTMLInputElement => byId<HTMLInputElement>(id);
const isResemble = ({ type }: { type: string }): boolean => type === "resemble";

function show({ sample, preferences }: Model): void {
    const isText = String(sample?.file).endsWith(".txt");
    byId("learning").hidden = !sample;
    field("tile-size").disabled = isText;
    field("tile-size").valueAsNumber = sample?.tile_size?.[0] ?? 1;
    field("pattern").valueAsNumber = sample?.pattern ?? (isText || sample?.tile_size ? 2 : 3);
    field("side-view").checked = sample?.ground ?? false;
    field("resemble").checked = preferences?.some(isResemble) ?? false;
}

// Tiles have art, which looks wrong turned, and a level does not go on across its edges.
function cut(sample: Sample, side: number): void {
    if (side > 1 && !sample.tile_size)
        Object.assign(sample, { pattern: 2, symmetry: undefined, wrap: undefined });
    sample.tile_size = side > 1 ? [side, side] : undefined;
    sample.offset = side > 1 ? (sample.offset ?? [0, 0]) : undefined;
}

const EDITS: Record<string, (sample: Sample, input: HTMLInputElement, model: Model) => void> = {
    "tile-size": (sample, input) => cut(sample, input.valueAsNumber),
    pattern: (sample, input) =>
        Object.assign(sample, { pattern: input.valueAsNumber, neighbors: undefined }),
    "side-view": (sample, { checked }) => {
        sample.ground = checked || undefined;
        if (!sample.tile_size) sample.symmetry = checked ? "mirror" : undefined;
    },
    resemble: (_, { checked }, model) => {
        const others = model.preferences?.filter((each) => !isResemble(each)) ?? [];
        const all = checked ? [...others, { type: "resemble" }] : others;
        model.preferences = all.length ? all : undefined;
    },
};

export function wireLearning(playground: Playground, editor: Editor): void {
    const showApplied = (): void => show(JSON.parse(playground.setup.model));
    playground.addEventListener("setup", showApplied);
    for (const [id, edit] of Object.entries(EDITS))
        field(id).onchange = async () => {
            if (!field(id).reportValidity()) return;
            try {
                const model: Model = JSON.parse(playground.draft);
                edit(model.sample ?? {}, field(id), model);
                await editor.replace(spellModel(model));
            } catch {
                showApplied();
                tell("This switch edits the rules, so mend their error first.");
            }
        };
}
