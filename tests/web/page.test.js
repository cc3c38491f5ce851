// The page, used as a person would.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { PHONE, pageTests, startBrowser, tileAt } from "./browser.js";
import { EITHER, FREE, RING } from "./models.js";
import { generate, nativeMap, root, SETS, site } from "./site.js";

const browser = await startBrowser();
after(() => browser.close());

const decided = (map) => map.cells.flat().filter((pose) => pose !== null).length;
const sample = join(root, "docs/examples/dungeon/sample.png");

const onPage = pageTests(browser);

async function assertLinkReproduces(visit) {
    await visit.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await visit.press("Copy link");
    await visit.page.getByText("Copied a link").waitFor();
    const link = await visit.page.evaluate(() => navigator.clipboard.readText());
    await visit.page.waitForFunction((link) => location.href === link, link);
    const other = await browser.visit(link, { reducedMotion: "reduce" });
    assert.deepEqual(await other.map(), await visit.map());
    await other.page.close();
}

onPage("Step makes one decision and Back undoes it", {}, async (visit) => {
    await visit.press("Step");
    const first = await visit.map();
    await visit.press("Step");
    assert.deepEqual(
        [await visit.count("decisions"), decided(first), decided(await visit.map())],
        [2, 1, 2],
    );
    await visit.press("Back");
    assert.deepEqual(await visit.map(), first);
    await visit.press("Back");
    await visit.press("Back");
    assert.match(await visit.text("message"), /no earlier decision/);
});

onPage("Auto keeps its pace, and pauses", { size: 40 }, async (visit, page) => {
    await visit.set("Slow");
    // From here on the test hands out the frames, with times of its own.
    await page.evaluate(
        () =>
            new Promise((taken) => {
                window.requestAnimationFrame = (draw) => {
                    window.drawFrame = draw;
                    taken();
                };
            }),
    );
    let now = 3_600_000;
    const runFrames = async (count) => {
        for (let frame = 0; frame < count; frame++, now += 50) {
            await page.evaluate((time) => window.drawFrame(time), now);
            await visit.idle();
        }
    };
    await page.keyboard.press("a");
    await runFrames(18);
    assert.equal(await visit.count("decisions"), 5);
    await page.keyboard.press("a");
    await runFrames(8);
    assert.equal(await visit.count("decisions"), 5);
});

onPage("a click collapses a cell, and the wave spreads", { model: EITHER }, async (visit) => {
    await visit.click([3, 8]);
    assert.deepEqual([await visit.count("decisions"), await visit.text("outcome")], [1, "Solved"]);
    assert.equal(decided(await visit.map()), 144);
});

onPage("a candidate can be chosen", {}, async (visit, page) => {
    await visit.set("Choose");
    await visit.click([3, 8]);
    await page.getByRole("button", { name: /^bridge, turned 90°/ }).click();
    await visit.idle();
    const map = await visit.map();
    assert.deepEqual(map.palette[map.cells[8][3]], { name: "bridge", turns: 1, mirrored: false });
});

onPage(
    "a choice that cannot hold is backtracked over, where it fails",
    { model: RING, size: 11 },
    async (visit, page) => {
        await page.addStyleTag({ content: "circle { animation-play-state: paused !important }" });
        await visit.set("Choose");
        await visit.click([2, 4]);
        await page.getByRole("button", { name: /^tick/ }).click();
        await visit.idle();
        assert.deepEqual([await visit.count("conflicts"), await visit.count("backtracks")], [1, 1]);
        assert.equal(await page.getAttribute("#conflict-rings circle", "cy"), "4.5");
        await visit.finish();
        assert.equal(tileAt(await visit.map(), [2, 4]), "rest");
    },
);

onPage(
    "pins are painted, kept, refused with a reason and erased",
    { set: "terrain" },
    async (visit) => {
        await visit.set("mountain");
        await visit.drag([2, 2], [6, 2]);
        await visit.set("ocean");
        await visit.click([4, 2]);
        assert.match(await visit.text("message"), /^Cannot pin "ocean" at \[4, 2\]: \w+/);
        await visit.press("New Map");
        assert.deepEqual(
            [2, 3, 4, 5, 6].map(tileAtRow(await visit.map(), 2)),
            Array(5).fill("mountain"),
        );
        await visit.set("Erase");
        await visit.drag([2, 2], [6, 2]);
        await visit.press("New Map");
        assert.equal(decided(await visit.map()), 0);
    },
);

function tileAtRow(map, y) {
    return (x) => tileAt(map, [x, y]);
}

onPage("each set gives the command line's map and picture", { size: 24 }, async (visit, page) => {
    await visit.finish();
    for (const name of SETS) {
        await page.check(`#sets [value=${name}]`);
        await visit.outcome("solved");
        const [path, size] = [
            join(site, "sets", `${name}.json`),
            [24, name === "side-scroller" ? 16 : 24],
        ];
        assert.deepEqual(await visit.map(), nativeMap(path, size, 5));
        const png = generate([
            path,
            "--size",
            size.join("x"),
            "--seed",
            "5",
            "--to",
            "png",
            "--scale",
            name === "dungeon" ? "8" : "1",
        ]);
        const [ours, theirs] = [
            await visit.pixels(await visit.download("PNG")),
            await visit.pixels(png),
        ];
        assert.ok(ours.width === theirs.width && ours.data.equals(theirs.data), name);
    }
});

onPage("the size and the seed can be set, and a bad seed is named", {}, async (visit, page) => {
    await page.fill("#size", "128");
    await page.fill("#seed", "77");
    await page.keyboard.press("Enter");
    await visit.finish();
    const expected = nativeMap(join(site, "sets/roads.json"), [128, 128], 77);
    assert.deepEqual(await visit.map(), expected);
    await page.fill("#seed", "seven");
    await page.keyboard.press("Enter");
    await page.getByText(/a seed is a whole number/).waitFor();
    assert.deepEqual(await visit.map(), expected);
});

onPage(
    "connected and a dragged goal give the command line's map",
    { size: 20 },
    async (visit, page) => {
        await visit.set("Connected");
        await visit.set("Walk from start to goal");
        assert.ok(await page.isChecked("#regions"));
        await visit.drag([15, 14], [10, 18]);
        await visit.outcome("solved");
        const constraints = [
            { type: "connected", via: "road" },
            { type: "path", via: "road", from: { at: [4, 5] }, to: { at: [10, 18] } },
        ];
        const model = JSON.stringify({
            ...JSON.parse(await visit.rules()),
            constraints,
        });
        assert.deepEqual(await visit.map(), nativeMap("-", [20, 20], 5, model));
        assert.match(await page.getAttribute("#walk", "d"), /^M4.5 5.5L.*L10.5 18.5$/);
        await assertLinkReproduces(visit);
    },
);

onPage("an impossible map says why", { set: "dungeon", ends: "0.0.5.5" }, async (visit) => {
    await visit.outcome("impossible");
    assert.match(await visit.text("message"), /^Impossible: path cannot hold/);
});

onPage(
    "a bad model is marked in place, and nothing is lost",
    { steps: 30 },
    async (visit, page) => {
        const [good, before] = [await visit.rules(), await visit.map()];
        const bad = good.replace('"weight": 6', '"wieght": 6');
        await visit.type(bad);
        assert.match(
            await page.getByRole("alert").textContent(),
            /tiles\[1\].*did you mean "weight"/,
        );
        assert.equal(await page.textContent("mark"), '"wieght"');
        assert.deepEqual(await visit.map(), before);
        await visit.set("Pipes");
        await visit.set("Roads");
        await visit.press("Restore");
        await visit.press("Undo");
        assert.equal(await visit.rules(), bad);
        await visit.type(JSON.stringify(FREE));
        await page.getByLabel("wall", { exact: true }).waitFor();
        assert.ok(await page.isHidden("#model-error"));
    },
);

const html = "<img src=x onerror=alert(1)><b>bold</b>";
const markup = { tiles: [{ ...EITHER.tiles[0], name: html }, EITHER.tiles[1]] };

onPage("a tile's name stays text", { model: markup }, async (visit, page) => {
    const assertNoMarkup = async () =>
        assert.equal(await page.locator("b, img[onerror]").count(), 0);
    await visit.set("Choose");
    await visit.click([1, 1]);
    assert.equal(await page.textContent("#candidates span"), html);
    await assertNoMarkup();
    await visit.press("Cancel");
    await visit.set("blue");
    await visit.click([1, 1]);
    await visit.set(html);
    await visit.click([5, 5]);
    assert.ok((await visit.text("message")).includes(html));
    await visit.type(JSON.stringify({ ...markup, [html]: 1 }));
    assert.ok((await page.getByRole("alert").textContent()).includes(html));
    await assertNoMarkup();
});

onPage("a link reproduces a map that was steered by hand", {}, async (visit) => {
    await visit.press("Step");
    await visit.click([9, 9]);
    await visit.press("Step");
    await visit.press("Back");
    await visit.set("house");
    await visit.click([2, 7]);
    await visit.click([3, 7]);
    await assertLinkReproduces(visit);
    await visit.finish();
    await assertLinkReproduces(visit);
});

onPage(
    "a broken link is named, and the page still works",
    { set: "pipes", actions: "[1" },
    async ({ page }) => {
        await page.getByText('Cannot follow the link: its "actions" makes no sense').waitFor();
        assert.ok(await page.isChecked("#sets [value=pipes]"));
    },
);

onPage("a picture becomes the sample, and another file is refused", {}, async (visit, page) => {
    const dataTransfer = await page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["no picture"], "notes.png"));
        return transfer;
    });
    await page.dispatchEvent("#map", "drop", { dataTransfer });
    await page.getByText(/^Cannot use notes\.png: ./).waitFor();
    await page.setInputFiles("#file", sample);
    await page.getByLabel("Your sample").waitFor();
    await visit.finish();
    assert.deepEqual(await visit.map(), nativeMap(sample, [12, 12], 5));
    await assertLinkReproduces(visit);
});

onPage("the keyboard alone can step, collapse and choose", {}, async (visit, page) => {
    const type = async (...keys) => {
        for (const key of keys) {
            await page.keyboard.press(key);
            await visit.idle();
        }
    };
    await type("s", "s", "b", "b");
    await page.focus("#auto");
    await type(
        "Tab",
        "Tab",
        "ArrowRight",
        "ArrowDown",
        "Enter",
        "Shift+ArrowRight",
        "Shift+Enter",
        "Enter",
    );
    const map = await visit.map();
    assert.deepEqual(
        [decided(map), map.cells[1][1] === null, tileAt(map, [6, 1])],
        [2, false, "field"],
    );
});

onPage(
    "at phone width all fits, and touch works",
    {},
    async (visit, page) => {
        const overflow = await page.evaluate(() => document.documentElement.scrollWidth - 375);
        const { width, y, height } = await page.locator("#map").boundingBox();
        assert.ok(overflow <= 0 && width > 320 && y + height < PHONE.viewport.height);
        await page.touchscreen.tap(...(await visit.centreOf([4, 4])));
        await page.getByRole("button", { name: "Step" }).tap();
        await page.getByLabel("tree", { exact: true }).tap();
        await visit.touch(["touchStart", [1, 9]], 900, ["touchMove", [3, 9]], ["touchEnd"]);
        const map = await visit.map();
        assert.notEqual(tileAt(map, [4, 4]), undefined);
        assert.deepEqual([1, 2, 3].map(tileAtRow(map, 9)), ["tree", "tree", "tree"]);
    },
    PHONE,
);
