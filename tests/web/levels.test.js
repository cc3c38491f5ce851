// Whole levels on the page: the showcases, a picture of a level, and remaking a part.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { pageTests, startBrowser } from "./browser.js";
import { generate, root } from "./site.js";

const browser = await startBrowser();
after(() => browser.close());

const onPage = pageTests(browser);
const examples = join(root, "docs/examples");

onPage(
    "the showcases are the command line's, with their large tiles and layers",
    {},
    async (visit) => {
        await visit.finish();
        for (const [title, file] of [
            ["Crypt", "dungeon"],
            ["Platformer", "side-scroller"],
            ["Overworld", "overworld"],
        ]) {
            await visit.set(title);
            await visit.outcome("solved");
            const path = join(examples, `showcase/${file}.json`);
            assert.deepEqual(
                await visit.map(),
                JSON.parse(generate([path, "--seed", "5", "--to", "json"])),
            );
        }
    },
);

onPage(
    "a picture of a level is cut into tiles, and Resemble changes its map",
    {},
    async (visit, page) => {
        const tileset = join(examples, "meadow/meadow.tsx");
        await visit.open(
            "level.png",
            generate([tileset, "--size", "20x20", "--seed", "1", "--to", "png"]),
        );
        assert.equal(await page.inputValue("#tile-size"), "16");
        await visit.finish();
        const plain = await visit.map();
        assert.equal(plain.palette[0].name, "sample:0");
        await visit.set("Resemble");
        await visit.outcome("solved");
        assert.notDeepEqual((await visit.map()).cells, plain.cells);
        await visit.set("Side view");
        await page.fill("#pattern", "1");
        await page.keyboard.press("Enter");
        await visit.idle();
        const { sample, preferences } = JSON.parse(await visit.rules());
        assert.deepEqual(
            [sample.ground, sample.pattern, preferences],
            [true, 1, [{ type: "resemble" }]],
        );
    },
);

onPage("a rectangle is made again, and what is far from it stays", { size: 24 }, async (visit) => {
    await visit.finish();
    const before = (await visit.map()).cells;
    await visit.set("Remake");
    await visit.drag([20, 8], [2, 1]);
    await visit.outcome("solved");
    const { cells } = await visit.map();
    assert.notDeepEqual(cells.slice(1, 9), before.slice(1, 9));
    assert.deepEqual(cells.slice(14), before.slice(14));
});
