// Puts beside the compiled scripts all else that the site needs: assemble.js WASM SITE
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [wasm, site] = process.argv.slice(2);
const web = fileURLToPath(new URL("..", import.meta.url));
const examples = join(web, "../../docs/examples");
const fromSite = (path) => import(pathToFileURL(join(site, path)));

const EDITOR_COLUMNS = 52;

function fieldsOf(object) {
    return Object.entries(object).map(([key, field]) => `"${key}": ${oneLine(field)}`);
}

function oneLine(value) {
    if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
    if (typeof value !== "object") return JSON.stringify(value);
    return `{${fieldsOf(value).join(", ")}}`;
}

// Broken between fields, so that the editor beside the map has no need to wrap it.
function fold(value, indent) {
    if (Array.isArray(value) || typeof value !== "object") return oneLine(value);
    const lines = [];
    for (const field of fieldsOf(value)) {
        const joined = `${lines.at(-1)}, ${field}`;
        if (lines.length && indent + joined.length <= EDITOR_COLUMNS)
            lines[lines.length - 1] = joined;
        else lines.push(field);
    }
    return `{${lines.join(`,\n${" ".repeat(indent + 1)}`)}}`;
}

function layOut(model) {
    const fields = Object.entries(model).map(([key, value]) =>
        typeof value[0] === "object"
            ? `  "${key}": [\n    ${value.map((item) => fold(item, 4)).join(",\n    ")}\n  ]`
            : `  "${key}": ${fold(value, key.length + 6)}`,
    );
    return `{\n${fields.join(",\n")}\n}\n`;
}

// The size slider would push constraints at fixed cells off the map, and a small map with an edge
// of ocean has no room for land.
function copySet(name) {
    const model = JSON.parse(readFileSync(join(examples, `${name}.json`), "utf8"));
    const kept = model.constraints?.filter(({ type, at, area }) => !at && !area && type !== "edge");
    if (kept?.length) model.constraints = kept;
    else delete model.constraints;
    const files = [model.sample?.file, ...model.tiles.map(({ image }) => image)].filter(Boolean);
    for (const file of files) cpSync(join(examples, file), join(site, "sets", file));
    return { name, text: layOut(model), files };
}

async function copyWrapper() {
    cpSync(wasm, join(site, "weft/weft.wasm"));
    cpSync(join(web, "../../LICENSE"), join(site, "weft/LICENSE"));
    const manifest = JSON.parse(readFileSync(join(web, "weft/package.json"), "utf8"));
    const writeManifest = (more) =>
        writeFileSync(join(site, "weft/package.json"), JSON.stringify({ ...manifest, ...more }));
    // Node needs the manifest to import the wrapper, and only the wrapper knows the version.
    writeManifest({});
    const { Weft } = await fromSite("weft/index.js");
    writeManifest({ version: (await Weft.load(readFileSync(wasm))).version });
}

function copySets() {
    const sets = JSON.parse(readFileSync(join(web, "page/sets.json"), "utf8"));
    const index = sets.map((set) => {
        const { text, files } = copySet(set.name);
        return { ...set, model: text, files };
    });
    for (const { name, model } of index) writeFileSync(join(site, "sets", `${name}.json`), model);
    writeFileSync(join(site, "sets/index.json"), JSON.stringify(index));
}

await copyWrapper();
copySets();
for (const file of readdirSync(join(web, "page")))
    if (/\.(html|css|svg)$/.test(file)) cpSync(join(web, "page", file), join(site, file));
