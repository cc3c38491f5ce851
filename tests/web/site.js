// The built site, a server for it, and the weft command to compare it with.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build-web/site");
export const SETS = ["roads", "pipes", "terrain", "side-scroller", "dungeon"];

const TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
};
// A static host may put the site in any folder.
const FOLDER = "/some/folder/";

export async function serve() {
    const server = createServer(async ({ url }, response) => {
        const path = new URL(url, "http://localhost").pathname.replace(FOLDER, "") || "index.html";
        const body = await readFile(join(site, path)).catch(() => undefined);
        response.writeHead(body ? 200 : 404, {
            "content-type": TYPES[extname(path)] ?? "text/plain",
        });
        response.end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return {
        url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
        close: () => server.close(),
    };
}

function run(args, input) {
    const options = { input, stdio: "pipe", maxBuffer: 1 << 28 };
    return execFileSync(join(root, "build/weft"), args, options);
}

/** The standard output of `weft generate`, and of `weft world`. */
export const generate = (args, input) => run(["generate", ...args], input);
export const world = (args, input) => run(["world", ...args], input);

export function nativeMap(path, size, seed, input) {
    return JSON.parse(
        generate([path, "--size", size.join("x"), "--seed", String(seed), "--to", "json"], input),
    );
}
