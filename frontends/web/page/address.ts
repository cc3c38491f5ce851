// The page's state as the fragment of its address. What is as usual is left out.
import type { Point, Way } from "../weft/index.js";
import type { Ends, Journal } from "./protocol.js";
import { SAMPLE, sampleSet, type TileSet } from "./sets.js";
import { MAX_SIZE, MIN_SIZE, type Setup, USUAL_SIZE, usualSetup } from "./setup.js";

export interface Link {
    readonly setup: Setup;
    readonly journal: Journal;
    /** The search was still going, and goes on for whoever follows the link. */
    readonly playing: boolean;
}

export function writeAddress({ setup, journal, playing }: Link): string {
    const { set, model, size, seed, way, ends } = setup;
    const fields = new URLSearchParams({ set: set.name, size: String(size ?? "model"), seed });
    if (setup.connected) fields.set("connected", "1");
    if (ends) fields.set("ends", ends.flat().join("."));
    if (JSON.stringify(way) !== JSON.stringify(set.way)) fields.set("way", JSON.stringify(way));
    if (!playing) fields.set("steps", String(journal.steps));
    if (journal.actions.length) fields.set("actions", JSON.stringify(journal.actions));
    if (model !== set.model) fields.set("model", model);
    if (set.name === SAMPLE && setup.picture) fields.set("picture", setup.picture);
    return `#${fields}`;
}

function isCount(value: unknown): value is number {
    return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isPoint(value: unknown): value is Point {
    return Array.isArray(value) && value.length === 2 && value.every(isCount);
}

function isEntry(entry: unknown): boolean {
    if (!Array.isArray(entry) || !isCount(entry[0]) || !Array.isArray(entry[1])) return false;
    const [kind, at, what] = entry[1];
    if (kind === "pin") return isPoint(at) && typeof what === "string";
    return kind === "undo" || ((kind === "collapse" || kind === "unpin") && isPoint(at));
}

function isWay(way: Way): boolean {
    const words = way.via === undefined ? way.tiles : [way.via];
    return Array.isArray(words) && words.every((word) => typeof word === "string");
}

function parseEnds(text: string): Ends {
    const [startX = -1, startY = -1, goalX = -1, goalY = -1] = text.split(".").map(Number);
    return [
        [startX, startY],
        [goalX, goalY],
    ];
}

function read<Value>(
    fields: URLSearchParams,
    key: string,
    parse: (text: string) => Value,
    isSound: (value: Value) => boolean,
): Value | undefined {
    const text = fields.get(key);
    if (text === null) return undefined;
    try {
        const value = parse(text);
        if (isSound(value)) return value;
    } catch {
        // Reported below, as any other nonsense is.
    }
    throw new Error(`its "${key}" makes no sense`);
}

async function readSet(fields: URLSearchParams, sets: readonly TileSet[]): Promise<TileSet> {
    const name = fields.get("set") ?? sets[0]?.name;
    const picture = read(fields, "picture", atob, Boolean);
    if (name === SAMPLE && picture)
        return sampleSet(new Blob([Uint8Array.from(picture, (byte) => byte.charCodeAt(0))]));
    const set = sets.find((known) => known.name === name);
    if (!set) throw new Error(`there is no tileset "${name}"`);
    return set;
}

function readSize(fields: URLSearchParams): number | undefined {
    if (fields.get("size") === "model") return undefined;
    const fits = (size: number): boolean => isCount(size) && size >= MIN_SIZE && size <= MAX_SIZE;
    return read(fields, "size", Number, fits) ?? USUAL_SIZE;
}

export async function readAddress(fragment: string, sets: readonly TileSet[]): Promise<Link> {
    const fields = new URLSearchParams(fragment.slice(1));
    const usual = usualSetup(await readSet(fields, sets));
    const setup: Setup = {
        set: usual.set,
        model: fields.get("model") ?? usual.model,
        size: readSize(fields),
        seed: fields.get("seed") ?? usual.seed,
        way: read<Way>(fields, "way", JSON.parse, isWay) ?? usual.way,
        connected: fields.get("connected") === "1",
        ends: read(fields, "ends", parseEnds, (ends) => ends.every(isPoint)),
        picture: fields.get("picture") ?? undefined,
    };
    const steps = read(fields, "steps", Number, isCount);
    const actions = read<Journal["actions"]>(fields, "actions", JSON.parse, (all) =>
        all.every(isEntry),
    );
    return {
        setup,
        journal: { steps: steps ?? 0, actions: actions ?? [] },
        playing: steps === undefined,
    };
}

/** What is left of a link that cannot be followed. */
export function readTilesetOnly(fragment: string, sets: readonly TileSet[]): Promise<Link> {
    const kept = [...new URLSearchParams(fragment.slice(1))].filter(
        ([key]) => key === "set" || key === "picture",
    );
    return readAddress(`#${new URLSearchParams(kept)}`, sets).catch(() => readAddress("", sets));
}
