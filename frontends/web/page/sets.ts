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
    loadFiles(): Promise<Files>;
}

export const SAMPLE = "sample";
const MAX_SAMPLE_SIDE = 256;
// The picture goes into the address.
const MAX_SAMPLE_BYTES = 256 * 1024;
const SAMPLE_MODEL = `{
  "weft": 1,
  "sample": {
    "file": "sample.png",
    "pattern": 3,
    "symmetry": 8,
    "wrap": true
  }
}
`;

async function loadFile(path: string): Promise<[string, Files[string]]> {
    const response = await fetchOk(`sets/${path}`);
    const isText = path.endsWith(".txt");
    return [path, isText ? await response.text() : await decodePicture(await response.blob())];
}

export async function loadSets(): Promise<TileSet[]> {
    const index: (TileSet & { files: string[] })[] = await (
        await fetchOk("sets/index.json")
    ).json();
    return index.map((set) => {
        let files: Files | undefined;
        const loadFiles = async (): Promise<Files> => {
            files ??= Object.fromEntries(await Promise.all(set.files.map(loadFile)));
            return files;
        };
        return { ...set, loadFiles };
    });
}

export async function sampleSet(file: Blob): Promise<TileSet> {
    if (file.size > MAX_SAMPLE_BYTES)
        throw new Error(`it is larger than the limit of ${MAX_SAMPLE_BYTES / 1024} KiB`);
    const picture = await decodePicture(file, MAX_SAMPLE_SIDE);
    // The way has to start as some tile, and the first pixel names one.
    const corner = [...picture.data.subarray(0, picture.data[3] === 255 ? 3 : 4)];
    const firstTile = `#${corner.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    return {
        name: SAMPLE,
        title: "Your sample",
        model: SAMPLE_MODEL,
        way: { tiles: [firstTile] },
        loadFiles: async () => ({ "sample.png": picture }),
    };
}
