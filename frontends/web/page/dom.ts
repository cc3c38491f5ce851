// Finding and making elements. Text only ever enters the page as text.
import { placeInAtlas } from "./atlas.js";
import type { Board } from "./protocol.js";

export function byId<Kind extends Element = HTMLElement>(id: string): Kind {
    const found = document.querySelector<Kind>(`#${id}`);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export function radios(name: string): HTMLInputElement[] {
    return [...document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`)];
}

export function chosen(name: string): string {
    return radios(name).find((radio) => radio.checked)?.value ?? "";
}

export function choose(name: string, value: string): void {
    for (const radio of radios(name)) radio.checked = radio.value === value;
}

export function swatch(board: Board, pose: number): HTMLCanvasElement {
    const [width, height] = board.tileSize;
    const [left, top] = placeInAtlas(board, pose);
    const canvas = make("canvas", { className: "swatch", width, height });
    const atlas = new ImageData(board.atlas.data, board.atlas.width);
    canvas.getContext("2d")?.putImageData(atlas, -left, -top, left, top, width, height);
    return canvas;
}
