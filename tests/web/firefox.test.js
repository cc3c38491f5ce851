// The main flows in Debian's Firefox, which Playwright cannot drive.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { FREE } from "./models.js";
import { root, serve } from "./site.js";

const puppeteer = createRequire(join(root, "frontends/web/"))("puppeteer-core");
const server = await serve();
const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath:
        process.env.FIREFOX ??
        execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim(),
    defaultViewport: { width: 1200, height: 720 },
    timeout: 120_000,
});
after(async () => {
    await browser.close();
    server.close();
});

test("a map is made, pinned, edited, kept, learnt from a picture and made endless", async () => {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(60_000);
    const see = (selector) => page.waitForSelector(selector);
    const solved = () => see("[data-busy=false] #stage[data-outcome=solved]");
    await page.goto(`${server.url}#set=roads&size=12&seed=5`);
    await see("#model");
    await page.click("[name=speed][value='0']");
    await solved();
    await page.click("[name=brush][value=tree]");
    const { width, height } = await (await see("#map")).boundingBox();
    await page.click("#map", { offset: { x: (6.5 * width) / 12, y: (6.5 * height) / 12 } });
    await see("#pins[d^='M6']");
    await page.click("#path");
    await see("#walk[d^='M2.5 3.5']");
    await page.click("#undo");
    await see("#path:not(:checked)");

    await page.click("#model");
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(JSON.stringify(FREE));
    await see("[name=brush][value=wall]");
    await page.reload();
    await see("[name=brush][value=wall]");
    await see("#pins-aside[d^='M6']");

    await (await see("#file")).uploadFile(join(root, "docs/examples/dungeon/sample.png"));
    await see("#sets [value=sample]:checked");
    await solved();
    await Promise.all([page.waitForNavigation(), page.click("#to-world")]);
    await see("body.world[data-busy=false] #sets [value=sample]:checked");
    assert.notEqual(await page.$eval("#blocks", ({ textContent }) => textContent), "0");
    assert.deepEqual(errors, []);
});
