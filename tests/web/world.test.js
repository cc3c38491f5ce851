// Worlds, through the wrapper and on their page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Weft } from "../../build-web/site/weft/index.js";
import { PHONE, startBrowser } from "./browser.js";
import { FREE } from "./models.js";
import { world as nativeWorld, root, site } from "./site.js";

const weft = await Weft.load(readFileSync(join(site, "weft/weft.wasm")));
const roads = JSON.parse(readFileSync(join(root, "docs/examples/roads.json"), "utf8"));
const browser = await startBrowser();
after(() => browser.close());

function native(model, [x, y], size, format) {
    const region = `${x},${y},${size.join("x")}`;
    return nativeWorld(
        ["-", "--seed", "5", "--region", region, "--to", format],
        JSON.stringify(model),
    );
}

for (const constraints of [[], [{ type: "connected", via: "road" }]])
    test(`a world with ${constraints.length} constraints is the command line's`, () => {
        const design = weft.createDesign(roads, { constraints });
        const world = design.createWorld({ seed: 5 });
        for (const at of [
            [-20, -3],
            [Number.MAX_SAFE_INTEGER, -1e9],
        ]) {
            const { cells } = JSON.parse(native({ ...roads, constraints }, at, [50, 40], "json"));
            assert.deepEqual([...world.cells(at, [50, 40])], cells.flat());
        }
        assert.deepEqual(world.tally([0, 0], [64, 32]), { blocks: 6, retries: 0, fallbacks: 0 });
        design.free();
        assert.throws(() => world.cells([0, 0], [1, 1]), /has been freed/);
    });

test("a world that cannot be says why", () => {
    const worldOf = (model, options) => weft.createDesign(model).createWorld(options);
    const counted = { ...FREE, constraints: [{ type: "count", tiles: "wall", max: 3 }] };
    const loner = { tiles: [{ name: "loner", sockets: ["a", "b", "c", "d"] }] };
    assert.throws(() => worldOf(counted), { kind: "input", message: /\(count\) has no meaning/ });
    assert.throws(() => worldOf(loner), { kind: "impossible" });
    assert.throws(() => worldOf(FREE, { blockSize: 9 }), { kind: "limit" });
    assert.throws(() => worldOf(FREE, { blockSize: 300 }), { kind: "limit" });
    assert.throws(() => worldOf(FREE, { blockSize: 8.5 }), { kind: "input" });
    assert.throws(() => worldOf(FREE).cells([0.5, 0], [1, 1]), { kind: "input" });
});

async function enter(context, fields, device) {
    const visit = await browser.visit({ size: 12, seed: 5, steps: 0, ...fields }, device);
    context.after(() => visit.page.close());
    await visit.page.getByRole("link", { name: "Endless world" }).click();
    await visit.page.waitForSelector("#world");
    await visit.idle();
    return visit;
}

/** At the usual zoom a cell of the roads is as large as on the command line's picture. */
async function assertShows(visit, model, [x, y]) {
    await visit.idle();
    const shown = await visit.page.evaluate(() => {
        const canvas = document.querySelector("#world");
        const [left, top] = [canvas.width, canvas.height].map((side) => Math.round(side / 2) - 64);
        return [...canvas.getContext("2d").getImageData(left, top, 128, 128).data];
    });
    const expected = await visit.pixels(native(model, [x - 4, y - 4], [8, 8], "png"));
    assert.ok(Buffer.from(shown).equals(expected.data), `the view at ${x}, ${y} differs`);
}

test("dragging, keys and a typed place show the command line's world", async (context) => {
    const visit = await enter(context, {});
    const { page } = visit;
    await assertShows(visit, roads, [0, 0]);
    await page.mouse.move(900, 300);
    await page.mouse.down();
    await page.mouse.move(900 - 45 * 16, 300 + 7 * 16, { steps: 3 });
    await page.mouse.up();
    await assertShows(visit, roads, [45, -7]);
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.inputValue("#place"), "45, -3");
    await page.fill("#place", "-1000000000, 1000000000");
    await page.keyboard.press("Enter");
    await assertShows(visit, roads, [-1e9, 1e9]);
    await visit.set("Connected");
    const connected = { ...roads, constraints: [{ type: "connected", via: "road" }] };
    await assertShows(visit, connected, [-1e9, 1e9]);
    await page.waitForURL(/connected=1.*at=-1000000000,1000000000/);
    await page.reload();
    await assertShows(visit, connected, [-1e9, 1e9]);
    assert.ok((await visit.count("blocks")) > 0);
    assert.deepEqual(visit.errors, []);
});

test("placed constraints are left out, and bad input is told", async (context) => {
    const constraints = [{ type: "pin", side: "all", tiles: "wall" }];
    const visit = await enter(context, { model: JSON.stringify({ ...FREE, constraints }) }, PHONE);
    assert.match(await visit.text("message"), /Left out.*pin/);
    assert.ok(await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const [id, message] of [
        ["place", "A place is x, y"],
        ["seed", "a seed is a whole number"],
    ]) {
        await visit.page.fill(`#${id}`, "far");
        await visit.page.keyboard.press("Enter");
        await visit.page.getByText(message).waitFor();
    }
});
