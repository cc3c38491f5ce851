// What the canvas shows, with WebGL and without.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startBrowser } from "./browser.js";
import { EITHER } from "./models.js";

const address = {
    size: 10,
    seed: 1,
    steps: 0,
    model: JSON.stringify(EITHER),
    way: '{"tiles":["blue"]}',
};

async function look(visit) {
    const { data, width, height } = await visit.pixels(
        await visit.page.locator("#map").screenshot(),
    );
    const middle = (Math.floor(height * 0.55) * width + Math.floor(width * 0.55)) * 4;
    const [red, green, blue] = data.subarray(middle);
    return { data, red, green, blue };
}

// Fades take their time, and so does a busy machine.
async function eventually(visit, what, holds) {
    for (let tries = 0; tries < 100; tries++) {
        const seen = await look(visit);
        if (holds(seen)) return seen;
    }
    assert.fail(`the map never showed ${what}`);
}

for (const [kind, args] of [
    ["webgl2", []],
    ["2d", ["--disable-3d-apis"]],
])
    test(`the wave is drawn on a ${kind} context`, async (context) => {
        const browser = await startBrowser(args);
        context.after(() => browser.close());
        const visit = await browser.visit(address);
        assert.ok(
            await visit.page.$eval("#map", (map, kind) => Boolean(map.getContext(kind)), kind),
        );
        const blend = await eventually(
            visit,
            "a blend",
            ({ red, green, blue }) => red > green + 20 && blue > green + 20,
        );
        await eventually(visit, "a shimmer", ({ data }) => !data.equals(blend.data));
        await visit.set("Entropy heat map");
        await eventually(visit, "heat", ({ red, green }) => red > 200 && green > 150);
        await visit.set("blue");
        await visit.click([0, 0]);
        await visit.set("Entropy heat map", false);
        const isBlue = ({ red, green, blue }) => red < 40 && green < 40 && blue > 200;
        await eventually(visit, "the tile", isBlue);
        await visit.set("Regions in colour");
        await eventually(visit, "a region", ({ red }) => red > 100);
        await visit.set("Regions in colour", false);
        const dark = ({ data }) => data.filter((byte, at) => at % 4 === 2 && byte < 180).length;
        const plain = await eventually(visit, "the tile again", isBlue);
        await visit.set("Grid lines");
        await eventually(visit, "grid lines", (seen) => dark(seen) > dark(plain) + 4000);
        assert.deepEqual(visit.errors, []);
    });
