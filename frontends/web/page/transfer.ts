// Getting files into the page and out of it.
import type { Drawing } from "../weft/index.js";

export async function fetchOk(url: URL | string): Promise<Response> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
    return response;
}

export function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
    return canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
}

export function canvasOf({ data, width, height }: Drawing): OffscreenCanvas {
    const canvas = new OffscreenCanvas(width, height);
    contextOf(canvas).putImageData(new ImageData(data, width, height), 0, 0);
    return canvas;
}

/** A sample's colours are the names of its tiles, so no colour profile is applied. */
export async function decodePicture(file: Blob, maxSide = Infinity): Promise<Drawing> {
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
    const { width, height } = bitmap;
    if (Math.max(width, height) > maxSide)
        throw new Error(`it has ${width}x${height} pixels, and the limit is ${maxSide} a side`);
    const context = contextOf(new OffscreenCanvas(width, height));
    context.drawImage(bitmap, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
}

export function download(name: string, contents: Blob): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(contents);
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
}
