// Measures the WebAssembly's size and speed, and the page: bench.js [speed] [load] [frames]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Weft } from "../../build-web/site/weft/index.js";
import { startBrowser } from "./browser.js";
import { root, site } from "./site.js";

const [SIDE, MAPS, ROUNDS, VISITS, WATCH_MILLISECONDS] = [128, 4, 3, 5, 3000];
const wasm = readFileSync(join(site, "weft/weft.wasm"));
// A whole level has one size.
const sets = JSON.parse(readFileSync(join(site, "sets/index.json"))).filter((set) => !set.level);
const quantile = (values, share) =>
    [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const round = (value) => Number(value.toFixed(2));

async function filesOf(set, visit) {
    const files = {};
    for (const path of set.files) {
        const bytes = readFileSync(join(site, "sets", path));
        files[path] = path.endsWith(".txt") ? String(bytes) : await visit.pixels(bytes);
    }
    return files;
}

function nativeSeconds(set, size) {
    const command = [join(root, "build/weft"), "generate", join(site, "sets", `${set.name}.json`)];
    const options = `--size ${size.join("x")} --seed 1 --maps ${MAPS} --threads 1 --to json`;
    const script = `TIMEFORMAT='%3U %3S'; time "$@" ${options} >/dev/null 2>&1`;
    const { status, stderr } = spawnSync("bash", ["-c", script, "bash", ...command]);
    if (status !== 0) throw new Error(`weft generate ended with status ${status}`);
    const [user, system] = String(stderr).split(" ").map(Number);
    return user + system;
}

function wasmSeconds(weft, set, size, files) {
    const before = process.cpuUsage();
    const design = weft.createDesign(set.model, { size, files });
    const solver = design.createSolver();
    for (let seed = 1; seed <= MAPS; seed++) {
        solver.reset(seed);
        if (solver.solve() !== "solved") throw new Error(`${set.name} was not solved`);
        solver.map();
    }
    design.free();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;
}

async function compareSpeeds() {
    const browser = await startBrowser();
    const visit = await browser.visit({ steps: 0 }, { reducedMotion: "reduce" });
    const files = await Promise.all(sets.map((set) => filesOf(set, visit)));
    await browser.close();
    const weft = await Weft.load(wasm);
    return sets.map((set, index) => {
        const size = [SIDE, SIDE];
        const rounds = Array.from({ length: ROUNDS }, () => [
            nativeSeconds(set, size),
            wasmSeconds(weft, set, size, files[index]),
        ]);
        const [native, ours] = [0, 1].map(
            (side) => 1000 * Math.min(...rounds.map((times) => times[side])),
        );
        return {
            set: set.name,
            "native ms": round(native),
            "wasm ms": round(ours),
            ratio: round(ours / native),
        };
    });
}

// Runs in the page. It starts a new map whenever one is done.
async function watchFrames(milliseconds) {
    const solving = [];
    const { postMessage } = Worker.prototype;
    let solved;
    Worker.prototype.postMessage = function (request) {
        const note = ({ data: { result } }) => {
            const frame = result.frame ?? result;
            if (request.method === "advance" && solved !== undefined)
                solving.push(frame.milliseconds - solved);
            solved = frame.milliseconds;
            if (frame.outcome !== "running") document.querySelector("#new-map").click();
        };
        this.addEventListener("message", note, { once: true });
        postMessage.call(this, request);
    };
    document.querySelector("#auto").click();
    const times = [];
    while (times.length < 2 || times.at(-1) - times[0] < milliseconds)
        times.push(await new Promise(requestAnimationFrame));
    return { solving, gaps: times.slice(1).map((time, k) => time - times[k]) };
}

async function measureFrames(browser, set, size, speed) {
    const visit = await browser.visit({ set, size, seed: 1, steps: 0 });
    await visit.set(speed);
    const session = await visit.page.context().newCDPSession(visit.page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const { solving, gaps } = await visit.page.evaluate(watchFrames, WATCH_MILLISECONDS);
    const { metrics } = await session.send("Performance.getMetrics");
    await visit.page.close();
    const seconds = metrics.find(({ name }) => name === "TaskDuration").value;
    return {
        map: `${set} ${size} ${speed}`,
        "frames/s": round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)),
        "longest frame": round(Math.max(...gaps)),
        "page CPU/frame": round((1000 * seconds) / gaps.length),
        "worker solving, median": round(quantile(solving, 0.5)),
        "and longest": round(Math.max(...solving)),
    };
}

/** Each visit has an empty cache, and returns when the page shows a map. */
async function loadingTimes() {
    const browser = await startBrowser();
    const times = [];
    for (let seed = 1; seed <= VISITS; seed++) {
        const { page } = await browser.visit({ seed, steps: 0 });
        times.push(await page.evaluate(() => Math.round(performance.now())));
        await page.close();
    }
    await browser.close();
    return times;
}

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["speed", "load", "frames"];
if (parts.includes("speed")) {
    console.log(`weft.wasm: ${wasm.length} bytes, ${gzipSync(wasm).length} gzipped`);
    console.log(
        `CPU time for ${MAPS} maps of ${SIDE}x${SIDE}, the least of ${ROUNDS} interleaved rounds`,
    );
    console.table(await compareSpeeds());
}
if (parts.includes("load")) console.log("Milliseconds to the first map:", await loadingTimes());
if (parts.includes("frames"))
    for (const [view, args] of [
        ["WebGL", []],
        ["a 2D canvas", ["--disable-3d-apis", "--disable-gpu"]],
    ]) {
        const browser = await startBrowser(args);
        const rows = [];
        for (const run of [
            ["roads", 46, "Medium"],
            ["roads", 46, "Fast"],
            ["roads", 128, "Fast"],
            ["dungeon", 128, "Fast"],
        ])
            rows.push(await measureFrames(browser, ...run));
        await browser.close();
        console.log(`Frames with ${view}, in milliseconds`);
        console.table(rows);
    }
