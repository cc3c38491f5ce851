// Taking work away as a file: the picture, the map, or the model with its switches.
import { byId } from "./dom.js";
import { trace } from "./overlay.js";
import type { Playground } from "./playground.js";
import { addedConstraints } from "./protocol.js";
import { spellModel } from "./sets.js";
import { recipeOf } from "./setup.js";
import { tell } from "./status.js";
import { canvasOf, contextOf, download } from "./transfer.js";

const LEAST_CELL_PIXELS = 8;
const WALK_STROKES = [
    ["#d6246e", 0.42],
    ["#ffffff", 0.2],
] as const;

async function drawMap({ remote, stage }: Playground): Promise<Blob> {
    const picture = await remote.call("picture");
    const [width = 1, height = 1] = stage.scene?.board.tileSize ?? [];
    const scale = Math.ceil(LEAST_CELL_PIXELS / width);
    const canvas = new OffscreenCanvas(picture.width * scale, picture.height * scale);
    const context = contextOf(canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvasOf(picture), 0, 0, canvas.width, canvas.height);
    context.scale(width * scale, height * scale);
    const walks = new Path2D(stage.scene?.frame.walks.map(trace).join(""));
    for (const [strokeStyle, lineWidth] of WALK_STROKES)
        Object.assign(context, {
            strokeStyle,
            lineWidth,
            lineCap: "round",
            lineJoin: "round",
        }).stroke(walks);
    return canvas.convertToBlob();
}

async function spellWholeModel({ setup, stage }: Playground): Promise<string> {
    const recipe = await recipeOf(setup);
    const model = JSON.parse(setup.model);
    const pins = stage.scene?.frame.pins.map(({ at, tile }) => ({ type: "pin", at, tiles: tile }));
    const constraints = [
        ...(model.constraints ?? []),
        ...addedConstraints(recipe),
        ...(pins ?? []),
    ];
    return spellModel({ ...model, size: stage.scene?.board.size, constraints });
}

function asJson(text: string): Blob {
    return new Blob([text], { type: "application/json" });
}

// The model alone is what Open takes back, so the zip is only offered.
async function saveModel(playground: Playground): Promise<void> {
    const { set } = playground.setup;
    const name = `${set.name}-model`;
    const model = await spellWholeModel(playground);
    download(`${name}.json`, asJson(model));
    const named = Object.entries(await set.loadFiles()).filter(([path]) => model.includes(path));
    const act = async (): Promise<void> => {
        const { archiveOf } = await import("./archive.js");
        const files = { [`${name}.json`]: model, ...Object.fromEntries(named) };
        download(`${name}.zip`, await archiveOf(files));
    };
    if (named.length > 0)
        tell("Outside this page, the model needs the files that it names.", "news", {
            label: "Download all as a zip",
            act,
        });
}

export function wireDownloads(playground: Playground): void {
    const name = (): string => `${playground.setup.set.name}-${playground.setup.seed}`;
    byId("save-png").onclick = async () => download(`${name()}.png`, await drawMap(playground));
    byId("save-json").onclick = async () => {
        const map = await playground.remote.call("map");
        download(`${name()}.json`, asJson(`${JSON.stringify(map)}\n`));
    };
    byId("save-model").onclick = () => saveModel(playground);
}
