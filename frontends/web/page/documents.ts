// The user's work: one document for each tileset, with its history, kept in the browser.
//
// Both pages, in any number of tabs, read and write the same ones. So nothing is remembered here,
// and whatever replaces a document leaves the earlier one to be brought back.
import { type Link, linkTo, readAddress, writeAddress } from "./address.js";
import { SAMPLE, type TileSet } from "./sets.js";
import { type Setup, usualSetup } from "./setup.js";
import { recall, store } from "./storage.js";

export interface Work {
    /** With the last rules that were sound. */
    readonly setup: Setup;
    /** The rules as they are typed. */
    readonly draft: string;
}

export interface Arrival extends Link, Work {
    /** The document had other rules or pins. */
    readonly replaces: boolean;
}

/** Work as it is stored: the address of its setup, and the draft if that is not the model. */
interface Version {
    readonly address: string;
    readonly draft?: string;
}

interface History {
    versions: Version[];
    present: number;
}

/** The kind of change that completes the present version, and so is no step of its own. */
export const AMEND = "amend";

const MAX_VERSIONS = 40;
// Changes of one kind that follow each other this soon are one stroke, one drag or one word.
const JOIN_MILLISECONDS = 800;

function historyOf(name: string): History {
    try {
        const history: History = JSON.parse(recall(name) ?? "");
        if (history.versions[history.present]?.address) return history;
    } catch {
        // There is none yet.
    }
    return { versions: [], present: -1 };
}

function picturesOf({ versions }: History): (string | null)[] {
    return versions.map(({ address }) => new URLSearchParams(address).get("stored"));
}

function settingsOf(setup: Setup): string {
    return writeAddress(linkTo({ ...setup, pins: [] }), false);
}

export class Documents {
    readonly sets: readonly TileSet[];
    #latest = { kind: "", at: 0 };

    constructor(sets: readonly TileSet[]) {
        this.sets = sets;
    }

    async #read({ address, draft }: Version): Promise<Work> {
        const { setup } = await readAddress(address, this.sets);
        return { setup, draft: draft ?? setup.model };
    }

    async load(name: string): Promise<Work | undefined> {
        const { versions, present } = historyOf(name);
        const version = versions[present];
        return version && this.#read(version).catch(() => undefined);
    }

    /** A tileset's document. A new one has the seed and the size of the setup `beside` it. */
    async open(set: TileSet, beside?: Setup): Promise<Work> {
        const usual = usualSetup(set);
        const size = set.level ? undefined : (beside?.size ?? usual.size);
        const setup = { ...usual, size, seed: beside?.seed ?? usual.seed };
        return (await this.load(set.name)) ?? { setup, draft: set.model };
    }

    /** The document of the tileset that an address names, or else the one that was used last. */
    async resume(fragment: string): Promise<Work> {
        const name = new URLSearchParams(fragment.slice(1)).get("set") ?? recall("last") ?? "";
        const set = this.sets.find((known) => known.name === name) ?? (this.sets[0] as TileSet);
        return (name === SAMPLE && (await this.load(name))) || this.open(set);
    }

    /**
     * What an address stands for. One that names only a tileset resumes its document. So does one
     * that the page wrote itself, if the document has moved on since.
     */
    async follow(fragment: string, isOwn: boolean): Promise<Arrival> {
        const keys = [...new URLSearchParams(fragment.slice(1)).keys()];
        const own = await this.resume(fragment);
        const resumed = { ...linkTo(own.setup), ...own, replaces: false };
        if (keys.every((key) => key === "set")) return resumed;
        const link = await readAddress(fragment, this.sets);
        const { model, pins } = link.setup;
        const isSame = settingsOf(link.setup) === settingsOf(own.setup);
        const places = new Set(pins.map(({ at }) => String(at)));
        const hasPins = own.setup.pins.every(({ at }) => places.has(String(at)));
        if (isOwn && recall(own.setup.set.name) && !(isSame && hasPins)) return resumed;
        const draft = own.setup.model === model ? own.draft : model;
        const isEdited = own.draft !== draft && own.draft !== own.setup.set.model;
        return { ...link, draft, replaces: isEdited || !hasPins };
    }

    #extend({ versions, present }: History, version: Version, kind: string): History {
        if (kind === AMEND && present >= 0)
            return { versions: versions.with(present, version), present };
        const at = performance.now();
        const joins =
            kind && kind === this.#latest.kind && at - this.#latest.at < JOIN_MILLISECONDS;
        const kept = [...versions.slice(0, present + (joins ? 0 : 1)), version].slice(
            -MAX_VERSIONS,
        );
        this.#latest = { kind, at };
        return { versions: kept, present: kept.length - 1 };
    }

    /** Returns whether it will outlast the page. */
    save({ setup, draft }: Work, kind = ""): boolean {
        const { name, picture } = setup.set;
        const address = writeAddress(linkTo(setup), false);
        const version = draft === setup.model ? { address } : { address, draft };
        const before = historyOf(name);
        store("last", name);
        if (JSON.stringify(version) === JSON.stringify(before.versions[before.present]))
            return true;
        const history = this.#extend(before, version, kind);
        const inUse = picturesOf(history);
        for (const key of picturesOf(before)) if (!inUse.includes(key)) store(`picture:${key}`);
        const isNew = picture && !recall(`picture:${picture.key}`);
        const hasPicture = !isNew || store(`picture:${picture.key}`, picture.base64);
        return store(name, JSON.stringify(history)) && hasPicture;
    }

    /** `step` is -1 to undo, and 1 to redo. */
    canGo({ name }: TileSet, step: number): boolean {
        const { versions, present } = historyOf(name);
        return versions[present + step] !== undefined;
    }

    async go({ name }: TileSet, step: number): Promise<Work | undefined> {
        const { versions, present } = historyOf(name);
        const version = versions[present + step];
        if (!version) return undefined;
        store(name, JSON.stringify({ versions, present: present + step }));
        this.#latest = { kind: "", at: 0 };
        return this.#read(version);
    }
}
