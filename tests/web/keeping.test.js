// The user's work stays, whatever they do next.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pageTests, startBrowser, tileAt } from "./browser.js";
import { FREE, RING } from "./models.js";
import { generate, root } from "./site.js";

const browser = await startBrowser();
after(() => browser.close());

const onPage = pageTests(browser);
const edited = JSON.stringify(FREE);

onPage(
    "rules last through the world, other sets and reloads, typos and all",
    {},
    async (visit, page) => {
        await visit.type(edited);
        await visit.follow("Endless world", "#world");
        await visit.set("Pipes");
        await visit.set("Roads");
        await visit.follow("Playground", "#model");
        assert.equal(await visit.rules(), edited);
        await visit.type(`${edited},`);
        await visit.set("Pipes");
        await visit.reload();
        await visit.set("Roads");
        await visit.reload();
        assert.equal(await visit.rules(), `${edited},`);
        await page.getByRole("alert").waitFor();
        await page.getByLabel("wall", { exact: true }).waitFor();
    },
);

onPage(
    "a picture keeps its rules when it is opened again, and after a reload",
    {},
    async (visit) => {
        const picture = readFileSync(join(root, "docs/examples/dungeon/sample.png"));
        await visit.open("cave.png", picture);
        const rules = (await visit.rules()).replace('"pattern": 3', '"pattern": 2');
        await visit.type(rules);
        await visit.set("Roads");
        await visit.reload();
        await visit.open("cave.png", picture);
        assert.equal(await visit.rules(), rules);
    },
);

onPage("pins that do not fit are set aside, and come back", { size: 20 }, async (visit) => {
    await visit.set("tree");
    await visit.drag([6, 5], [7, 5]);
    await visit.click([18, 18]);
    await visit.set("Walk from start to goal");
    await visit.drag([4, 5], [6, 5]);
    assert.deepEqual(await visit.pins(), [2, 1]);
    assert.match(await visit.text("aside"), /^1 pin is set aside/);
    await visit.drag([6, 5], [10, 10]);
    await visit.set("Walk from start to goal", false);
    await visit.resize(12);
    assert.deepEqual(await visit.pins(), [2, 1]);
    await visit.resize(20);
    await visit.set("Pipes");
    await visit.set("Roads");
    await visit.follow("Endless world", "#world");
    await visit.follow("Playground", "#model");
    assert.deepEqual(await visit.pins(), [3, 0]);
    await visit.set("Walk from start to goal");
    await visit.outcome("solved");
    assert.match(await visit.page.getAttribute("#walk", "d"), /^M10.5 10.5/);
});

onPage("Undo and Redo go through pins, settings and rules", {}, async (visit, page) => {
    await visit.set("tree");
    await visit.click([2, 2]);
    await visit.resize(14);
    await visit.type(edited);
    await visit.reload();
    const state = async () => [await visit.text("size-shown"), await visit.pins()];
    await visit.press("Undo");
    assert.deepEqual(await state(), ["14 × 14", [1, 0]]);
    await visit.press("Undo");
    assert.deepEqual(await state(), ["12 × 12", [1, 0]]);
    await page.keyboard.press("Control+z");
    await visit.idle();
    assert.deepEqual(await state(), ["12 × 12", [0, 0]]);
    for (let step = 0; step < 3; step++) await visit.press("Redo");
    assert.equal(await visit.rules(), edited);
});

onPage("another's link leaves one's own rules to Undo", {}, async (visit, page) => {
    await visit.type(edited);
    await page.goto(`${page.url().split("#")[0]}#set=roads&seed=9&steps=0`);
    await page.getByText("Undo brings back your own work").waitFor();
    await visit.press("Undo");
    assert.equal(await visit.rules(), edited);
});

onPage(
    "a choice that is given up is named, and can be pinned",
    { model: RING, size: 11 },
    async (visit, page) => {
        await visit.set("Choose");
        await visit.click([2, 4]);
        await page.getByRole("button", { name: /^tick/ }).click();
        await page.getByText('The "tick" that you chose at [2, 4] was given up.').waitFor();
        await visit.press("Pin it");
        assert.ok((await visit.pins())[0] === 1 || /Cannot pin/.test(await visit.text("message")));
    },
);

onPage(
    "a running map does not overwrite a new address, and its link goes on from there",
    { size: 64 },
    async (visit, page) => {
        await visit.press("Auto");
        await page.waitForURL(/steps=\d+&auto=1/);
        const link = page.url();
        // The page's timer is overdue by the time that it hears of the new address.
        await page.evaluate(() => {
            location.hash = "set=pipes&seed=7&steps=0";
            for (const end = performance.now() + 500; performance.now() < end; );
        });
        await page.waitForSelector("#sets [value=pipes]:checked");
        await page.waitForURL(/set=pipes&size=32&seed=7/);
        const other = await browser.visit(link);
        assert.ok((await other.count("decisions")) >= Number(/steps=(\d+)/.exec(link)[1]));
        assert.equal(await other.page.getAttribute("#auto", "aria-pressed"), "true");
        await other.page.close();
    },
);

onPage(
    "the model is downloaded with its switches, and opens again",
    { size: 16 },
    async (visit) => {
        await visit.set("house");
        await visit.click([8, 2]);
        await visit.set("Connected");
        await visit.set("Walk from start to goal");
        const model = await visit.download("model");
        const map = JSON.parse(generate(["-", "--seed", "1", "--to", "json"], model));
        assert.deepEqual([map.size, map.walks.length, tileAt(map, [8, 2])], [[16, 16], 1, "house"]);
        await visit.open("mine.json", model);
        await visit.open("map.json", await visit.download("JSON"));
        assert.match(await visit.text("message"), /it is a finished map/);
        assert.equal(await visit.rules(), String(model));
    },
);

for (const [set, size] of [
    ["dungeon", 24],
    ["side-scroller", 24],
    ["crypt", "model"],
])
    onPage(
        `the zip of the ${set} gives the page's map on the command line`,
        { set, size },
        async (visit) => {
            await visit.finish();
            const shown = await visit.map();
            await visit.download("model");
            const folder = mkdtempSync(join(tmpdir(), "weft-"));
            after(() => rmSync(folder, { recursive: true }));
            writeFileSync(join(folder, "all.zip"), await visit.download("all as a zip"));
            execFileSync("python3", ["-m", "zipfile", "--extract", "all.zip", "."], {
                cwd: folder,
            });
            const model = join(folder, `${set}-model.json`);
            const map = JSON.parse(generate([model, "--seed", shown.seed, "--to", "json"]));
            assert.deepEqual(map.cells, shown.cells);
        },
    );
