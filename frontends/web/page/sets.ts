// The tilesets on offer: those that the site has, and one for a picture of the user's own.
import type { Files, Way } from "../weft/index.js";
import { decodePicture, fetchOk } from "./transfer.js";

export interface TileSet {
    readonly name: string;
    readonly title: string;
    readonly model: string;
    readonly way: Way;
    /** In cells, where the size slider sets only the width. */
    readonly height?: number;
    /** It is a whole level, made for its model's size, and cannot be a world. */
    readonly level?: boolean;
    /** The file of the user's sample, in Base64, and a name that depends only on that. */
    readonly picture?: { readonly base64: string; readonly key: string };
    loadFiles(): Promise<Files>;
}

export const SAMPLE = "sample";
// A larger picture is taken for one of a level, and cut into tiles.
const MAX_PIXEL_ART_SIDE = 256;
const MAX_SAMPLE_SIDE = 4096;
const MAX_SAMPLE_BYTES = 2 ** 20;
const PIXEL_ART = { pattern: 3, symmetry: 8, wrap: true };
const LEVEL = { tile_size: [16, 16], offset: [0, 0], pattern: 2 };

async function loadFile(folder: string, path: string): Promise<[string, Files[string]]> {
    const response = await fetchOk(`sets/${folder}/${path}`);
    const isText = path.endsWith(".txt");
    return [path, isText ? await response.text() : await decodePicture(await response.blob())];
}

export async function loadSets(): Promise<TileSet[]> {
    const index: (TileSet & { folder: string; files: string[] })[] = await (
        await fetchOk("sets/index.json")
    ).json();
    return index.map((set) => {
        let files: Files | undefined;
        const loadFiles = async (): Promise<Files> => {
            files ??= Object.fromEntries(
                await Promise.all(set.files.map((path) => loadFile(set.folder, path))),
            );
            return files;
        };
        return { ...set, loadFiles };
    });
}

/** With a line for each key, but a list of numbers on one. */
export function spellModel(model: object): string {
    const text = JSON.stringify(model, null, 2);
    return `${text.replace(/\[\n[-\d.,\s]+\]/g, (list) => JSON.stringify(JSON.parse(list)))}\n`;
}

export async function sampleSet(file: Blob): Promise<TileSet> {
    if (file.size > MAX_SAMPLE_BYTES)
        throw new Error(`it is larger than the limit of ${MAX_SAMPLE_BYTES / 1024} KiB`);
    const picture = await decodePicture(file, MAX_SAMPLE_SIDE);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x1000193), 0) >>> 0;
    const isLevel = Math.max(picture.width, picture.height) > MAX_PIXEL_ART_SIDE;
    // The way has to start as some tile, and the first pixel names one.
    const corner = [...picture.data.subarray(0, picture.data[3] === 255 ? 3 : 4)];
    const firstColor = `#${corner.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    const sample = { file: "sample.png", ...(isLevel ? LEVEL : PIXEL_ART) };
    return {
        name: SAMPLE,
        title: "Your sample",
        model: spellModel({ weft: 1, sample }),
        way: { tiles: [isLevel ? "sample:0" : firstColor] },
        picture: { base64, key: `${bytes.length}-${hash}` },
        loadFiles: async () => ({ "sample.png": picture }),
    };
}

export function hasWorld({ height, level }: TileSet): boolean {
    return !height && !level;
}
