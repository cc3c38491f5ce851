// Puts beside the compiled scripts all else that the site needs: assemble.js WASM SITE
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [wasm, site] = process.argv.slice(2);
const web = fileURLToPath(new URL("..", import.meta.url));
const examples = join(web, "../../docs/examples");
const fromSite = (path) => import(pathToFileURL(join(site, path)));

function oneLine(value) {
    if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
    if (typeof value !== "object") return JSON.stringify(value);
    const fields = Object.entries(value).map(([key, field]) => `"${key}": ${oneLine(field)}`);
    return `{${fields.join(", ")}}`;
}

// As the examples are written: a line for each tile and each constraint.
function layOut(model) {
    const fields = Object.entries(model).map(([key, value]) =>
        typeof value[0] === "object"
            ? `  "${key}": [\n    ${value.map(oneLine).join(",\n    ")}\n  ]`
            : `  "${key}": ${oneLine(value)}`,
    );
    return `{\n${fields.join(",\n")}\n}\n`;
}

// Constraints at fixed cells would leave the map when the size slider shrinks it.
function copySet(name) {
    const model = JSON.parse(readFileSync(join(examples, `${name}.json`), "utf8"));
    if (model.constraints)
        model.constraints = model.constraints.filter(({ at, area }) => !at && !area);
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
