// A zip of files, for taking away a model with its pictures. It is loaded only when one is wanted.
import { strToU8, zipSync } from "fflate";
import type { Files } from "../weft/index.js";
import { canvasOf } from "./transfer.js";

// A picture is saved as the page decoded it, so that weft reads the same pixels from it elsewhere.
async function bytesOf(file: Files[string]): Promise<Uint8Array> {
    if (typeof file === "string") return strToU8(file);
    const png = await canvasOf({ ...file, data: new Uint8ClampedArray(file.data) }).convertToBlob();
    return new Uint8Array(await png.arrayBuffer());
}

export async function archiveOf(files: Files): Promise<Blob> {
    const entries = Object.entries(files).map(async ([path, file]) => [path, await bytesOf(file)]);
    const zip = zipSync(Object.fromEntries(await Promise.all(entries)));
    return new Blob([new Uint8Array(zip)], { type: "application/zip" });
}
