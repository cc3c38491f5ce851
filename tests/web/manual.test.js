// The manual's JavaScript. The blocks of a page run as one module, beside the built wrapper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
    mkdtempSync,
    readdirSync,
    readFileSync,
    rmSync,
    symlinkSync,
    writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root, site } from "./site.js";

// What the snippets use of a browser.
const BROWSER = `
import { readFile } from "node:fs/promises";
globalThis.fetch = async (path) => new Response(await readFile(path));
globalThis.requestAnimationFrame = setImmediate;
`;

// For each page that has JavaScript: code to run after it, and what the two must print.
const EXPECTED = {
    "docs/javascript.md": {
        after: "console.log(cells.length, design.palette[cells[4 * 128 + 3]].name);",
        printed: /^(field|bend)\n16384 bend\n$/,
    },
};

function scriptOf(page) {
    const blocks = readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs);
    return Array.from(blocks, ([, code]) => code).join("\n");
}

test("every page with JavaScript is tried", () => {
    const names = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
    const pages = ["README.md", ...names.map((name) => `docs/${name}`)];
    assert.deepEqual(pages.filter(scriptOf), Object.keys(EXPECTED));
});

for (const [page, { after, printed }] of Object.entries(EXPECTED))
    test(`the JavaScript in ${page} runs as it is printed`, () => {
        const cwd = mkdtempSync(join(tmpdir(), "weft-manual-"));
        try {
            symlinkSync(join(site, "weft"), join(cwd, "weft"));
            writeFileSync(join(cwd, "page.mjs"), BROWSER + scriptOf(page) + after);
            const options = { cwd, encoding: "utf8", env: { NO_COLOR: "1" } };
            assert.match(execFileSync(process.execPath, ["page.mjs"], options), printed);
        } finally {
            rmSync(cwd, { recursive: true });
        }
    });
