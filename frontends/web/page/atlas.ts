// The atlas: all of a palette's tiles in one picture.
import type { Design, Drawing } from "../weft/index.js";
import type { Board } from "./protocol.js";

// Nearly every graphics card takes a texture of this size.
const MAX_SIDE = 4096;

export function drawAtlas(design: Design): Drawing {
    const [tileWidth, tileHeight] = design.tileSize;
    const columns = Math.ceil(Math.sqrt(design.palette.length));
    const width = columns * tileWidth;
    const height = Math.ceil(design.palette.length / columns) * tileHeight;
    if (Math.max(width, height) > MAX_SIDE)
        throw new Error(
            `the tiles take ${width}x${height} pixels, and ${MAX_SIDE} a side fit here`,
        );
    const atlas = { width, height, data: new Uint8ClampedArray(width * height * 4) };
    for (const pose of design.palette.keys()) {
        const { data } = design.tilePicture(pose);
        const [left, top] = placeInAtlas({ atlas, tileSize: design.tileSize }, pose);
        for (let y = 0; y < tileHeight; y++) {
            const line = data.subarray(y * tileWidth * 4, (y + 1) * tileWidth * 4);
            atlas.data.set(line, ((top + y) * width + left) * 4);
        }
    }
    return atlas;
}

export function placeInAtlas(
    { atlas, tileSize: [width, height] }: Pick<Board, "atlas" | "tileSize">,
    pose: number,
): [left: number, top: number] {
    const columns = atlas.width / width;
    return [(pose % columns) * width, Math.floor(pose / columns) * height];
}
