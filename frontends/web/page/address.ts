// The page's state as the fragment of its address. What is as usual is left out.
import type { Point, Way } from "../weft/index.js";
import type { Ends, Journal, Pin } from "./protocol.js";
import { SAMPLE, sampleSet, type TileSet } from "./sets.js";
import { journalOf, MAX_SIZE, MIN_SIZE, type Setup, usualSetup } from "./setup.js";
import { recall } from "./storage.js";

// Of a picture in Base64. A browser would refuse an address with a much larger one.
const MAX_LINKED_PICTURE = 350_000;

export interface Link {
    readonly setup: Setup;
    readonly journal: Journal;
    /** Auto is on, also for whoever follows the link. */
    readonly playing: boolean;
}

/** A link to the start of a setup's search. */
export function linkTo(setup: Setup): Link {
    return { setup, journal: journalOf(setup), playing: true };
}

export function fitsInLink({ picture }: TileSet): boolean {
    return (picture?.base64.length ?? 0) <= MAX_LINKED_PICTURE;
}

/** Unless it is `portable`, a picture is named by the key under which this browser has it. */
export function writeAddress(link: Link, portable = fitsInLink(link.setup.set)): string {
    const { setup, journal, playing } = link;
    const { set, model, size, seed, way, ends } = setup;
    const fields = new URLSearchParams({ set: set.name, size: String(size ?? "model"), seed });
    if (setup.connected) fields.set("connected", "1");
    if (ends) fields.set(setup.walks ? "ends" : "markers", ends.flat().join("."));
    if (JSON.stringify(way) !== JSON.stringify(set.way)) fields.set("way", JSON.stringify(way));
    if (journal.steps || !playing) fields.set("steps", String(journal.steps));
    if (journal.steps && playing) fields.set("auto", "1");
    if (journal.actions.length) fields.set("actions", JSON.stringify(journal.actions));
    if (model !== set.model) fields.set("model", model);
    if (set.picture && portable) fields.set("picture", set.picture.base64);
    else if (set.picture) fields.set("stored", set.picture.key);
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
    if (kind === "pin" || kind === "keep") return isPoint(at) && typeof what === "string";
    if (kind === "redo") return isPoint(at) && isPoint(what);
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
    const stored = recall(`picture:${fields.get("stored")}`);
    if (fields.has("stored") && !stored) throw new Error("its picture is not in this browser");
    const picture = stored ? atob(stored) : read(fields, "picture", atob, Boolean);
    if (name === SAMPLE && picture)
        return sampleSet(new Blob([Uint8Array.from(picture, (byte) => byte.charCodeAt(0))]));
    const set = sets.find((known) => known.name === name);
    if (!set) throw new Error(`there is no tileset "${name}"`);
    return set;
}

function readSize(fields: URLSearchParams, usual: Setup): number | undefined {
    if (fields.get("size") === "model") return undefined;
    const fits = (size: number): boolean => isCount(size) && size >= MIN_SIZE && size <= MAX_SIZE;
    return read(fields, "size", Number, fits) ?? usual.size;
}

function pinsAfter(actions: Journal["actions"]): Pin[] {
    const pins = new Map<string, Pin>();
    for (const [, [kind, at, tile]] of actions)
        if (kind === "pin" || kind === "keep") pins.set(String(at), { at, tile });
        else if (kind === "unpin") pins.delete(String(at));
    return [...pins.values()];
}

export async function readAddress(fragment: string, sets: readonly TileSet[]): Promise<Link> {
    const fields = new URLSearchParams(fragment.slice(1));
    const usual = usualSetup(await readSet(fields, sets));
    const walks = fields.has("ends");
    const steps = read(fields, "steps", Number, isCount);
    const actions =
        read<Journal["actions"]>(fields, "actions", JSON.parse, (all) => all.every(isEntry)) ?? [];
    const setup: Setup = {
        set: usual.set,
        model: fields.get("model") ?? usual.model,
        size: readSize(fields, usual),
        seed: fields.get("seed") ?? usual.seed,
        way: read<Way>(fields, "way", JSON.parse, isWay) ?? usual.way,
        connected: fields.get("connected") === "1",
        walks,
        ends: read(fields, walks ? "ends" : "markers", parseEnds, (ends) => ends.every(isPoint)),
        pins: pinsAfter(actions),
    };
    const playing = steps === undefined || fields.has("auto");
    return { setup, journal: { steps: steps ?? 0, actions }, playing };
}
