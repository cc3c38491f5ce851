// Puts beside the compiled scripts all else that the site needs: assemble.js WASM SITE
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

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
    if (typeof value !== "object" || !value) return JSON.stringify(value);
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
// of ocean has no room for land. A whole level keeps its size, and so all its constraints.
function copySet({ name, from = name, level, constraints = [] }) {
    const source = join(examples, `${from}.json`);
    const model = JSON.parse(readFileSync(source, "utf8"));
    const isFree = ({ type, at, area }) => level || (!at && !area && type !== "edge");
    model.constraints = [...(model.constraints ?? []).filter(isFree), ...constraints];
    if (model.constraints.length === 0) delete model.constraints;
    const text = layOut(model);
    const files = new Set(
        Array.from(text.matchAll(/"(?:file|image)": "(.*?)"/g), (found) => found[1]),
    );
    const folder = dirname(from);
    for (const file of files)
        cpSync(join(examples, folder, file), join(site, "sets", folder, file));
    writeFileSync(join(site, "sets", `${from}.json`), text);
    return { model: text, folder, files: [...files] };
}

// The libraries that a script imports go into it, and their licences into a file beside that.
async function bundle(script) {
    const { metafile } = await build({
        absWorkingDir: web,
        entryPoints: [`${script}.ts`],
        outfile: join(site, `${script}.js`),
        mainFields: ["module", "main"],
        bundle: true,
        minify: true,
        format: "esm",
        metafile: true,
    });
    const inputs = Object.keys(metafile.inputs);
    const packages = new Set(
        inputs.flatMap((path) => /.*node_modules\/(@.*?\/)?.*?\//.exec(path)?.[0] ?? []),
    );
    const notices = [...packages].flatMap((folder) =>
        readdirSync(join(web, folder))
            .filter((file) => /^licen[cs]e/i.test(file))
            .map((file) => `${folder}\n\n${readFileSync(join(web, folder, file))}`),
    );
    writeFileSync(join(site, `${script}.licences.txt`), notices.join("\n\n"));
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
    mkdirSync(join(site, "sets"), { recursive: true });
    const index = sets.map((set) => ({ ...set, ...copySet(set) }));
    writeFileSync(join(site, "sets/index.json"), JSON.stringify(index));
}

await copyWrapper();
copySets();
await bundle("page/code-view");
await bundle("page/archive");
cpSync(join(examples, "../schemas/model.schema.json"), join(site, "model.schema.json"));
for (const file of readdirSync(join(web, "page")))
    if (/\.(html|css|svg)$/.test(file)) cpSync(join(web, "page", file), join(site, file));
