// What the page says and shows is true, on a desktop and on a phone.
import assert from "node:assert/strict";
import { after } from "node:test";
import { PHONE, pageTests, startBrowser, tileAt } from "./browser.js";
import { FREE } from "./models.js";

const browser = await startBrowser();
after(() => browser.close());

const onPage = pageTests(browser);
const farPin = { ...FREE, constraints: [{ type: "pin", at: [30, 30], tiles: "wall" }] };

onPage("errors show, and go once they are mended", {}, async (visit, page) => {
    await visit.open("bad.json", '{\r\n"tiles": [\r\n{"name": "a", "wieght": 1}]}\r\n');
    assert.match(await page.getByRole("alert").textContent(), /did you mean "weight"/);
    await visit.type(JSON.stringify(farPin));
    await page.getByRole("alert").waitFor();
    await visit.resize(32);
    await page.getByRole("alert").waitFor({ state: "hidden" });
    assert.equal(tileAt(await visit.map(), [30, 30]), "wall");
    await visit.follow("Endless world", "#world");
    assert.ok((await visit.count("blocks")) > 0);
});

onPage("Back takes back the count, and Step takes away its message", {}, async (visit) => {
    for (const name of ["Step", "Step", "Back", "Back", "Back"]) await visit.press(name);
    assert.equal(await visit.count("decisions"), 0);
    await visit.press("Step");
    assert.equal(await visit.text("message"), "");
});

onPage("a pause is shown, and Auto lasts through a reload", {}, async (visit, page) => {
    assert.ok(await page.isVisible("#paused"));
    await visit.finish();
    await page.waitForURL(/auto=1/);
    await visit.reload();
    await visit.press("New Map");
    assert.equal(await page.getAttribute("#auto", "aria-pressed"), "true");
    assert.ok(await page.isHidden("#paused"));
});

onPage(
    "a small dungeon has rooms, and the goal goes where it can be",
    { set: "dungeon", size: 32 },
    async (visit, page) => {
        await visit.finish();
        await visit.set("Walk from start to goal");
        for (const next of [
            () => visit.resize(10),
            () => visit.set("Side-scroller"),
            () => visit.set("Walk from start to goal"),
        ]) {
            await next();
            await visit.outcome("solved");
            const map = await visit.map();
            assert.equal(map.walks.length, Number(await page.isChecked("#path")));
            const rock = map.cells.flat().filter((pose) => map.palette[pose].name === "#1b1a29");
            assert.ok(rock.length <= 70);
        }
    },
);

onPage("a refusal names the pin in the way", { set: "terrain" }, async (visit) => {
    await visit.set("mountain");
    await visit.click([9, 9]);
    await visit.click([3, 3]);
    await visit.set("ocean");
    await visit.click([4, 3]);
    assert.match(await visit.text("message"), /the pin "mountain" at \[3, 3\] is in the way/);
});

onPage(
    "a set that has no world says so, and shows another",
    { set: "side-scroller" },
    async (visit) => {
        await visit.follow("Endless world", "#world");
        assert.match(await visit.text("message"), /Side-scroller needs the edges of a map/);
        assert.ok((await visit.count("blocks")) > 0);
    },
);

onPage("a double click acts once", {}, async (visit, page) => {
    await visit.set("Choose");
    await page.mouse.dblclick(...(await visit.centreOf([5, 6])), { delay: 60 });
    await page.locator("#candidates button").first().dblclick({ delay: 60 });
    await visit.idle();
    assert.deepEqual(
        [await visit.count("decisions"), await page.isVisible("#chooser")],
        [1, false],
    );
});

onPage("the editor stays at the caret, and completes from the schema", {}, async (visit, page) => {
    await visit.type(`{"tiles": [{"wieght": 1}],${"\n".repeat(200)}}`);
    const top = () => page.evaluate(() => document.querySelector(".cm-scroller").scrollTop);
    await page.keyboard.press("ArrowLeft");
    assert.ok((await top()) > 1000);
    await page.keyboard.type('"constr');
    await page.getByRole("option", { name: '"constraints"' }).click();
    assert.match(await visit.rules(), /\n"constraints"}$/);
});

onPage(
    "the picture has the walk, and a sample's cells are large enough",
    { set: "dungeon", size: 24 },
    async (visit) => {
        await visit.set("Walk from start to goal");
        await visit.outcome("solved");
        const [x, y] = (await visit.map()).walks[0][1];
        const { width, data } = await visit.pixels(await visit.download("PNG"));
        const middle = ((y * 8 + 4) * width + x * 8 + 4) * 4;
        assert.equal(width, 24 * 8);
        assert.ok(data[middle] > 230 && data[middle + 2] > 110, "the walk is white on pink");
    },
);

onPage(
    "a finger that scrolls or pinches paints nothing",
    {},
    async (visit, page) => {
        await page.getByLabel("tree", { exact: true }).tap();
        await visit.touch(
            ["touchStart", [5, 10]],
            ["touchMove", [5, 6]],
            ["touchMove", [5, 2]],
            ["touchEnd"],
        );
        await visit.touch(
            ["touchStart", [5, 5], [7, 7]],
            ["touchMove", [2, 2], [10, 10]],
            ["touchEnd"],
        );
        assert.deepEqual(await visit.pins(), [0, 0]);
    },
    PHONE,
);

onPage(
    "a small screen shows the map, the messages and the world",
    {},
    async (visit, page) => {
        await page.setViewportSize({ width: 740, height: 340 });
        assert.ok((await page.locator("#map").boundingBox()).width > 250);
        await page.setViewportSize({ width: 320, height: 600 });
        await page.locator("#restore").scrollIntoViewIfNeeded();
        await visit.open("notes.png", "no picture");
        const { y } = await page.locator("#message").boundingBox();
        assert.ok(y >= -1 && y < 600);
        const width = () => page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(await width(), 320);
        await visit.follow("Endless world", "#world");
        assert.equal(await width(), 320);
    },
    PHONE,
);
