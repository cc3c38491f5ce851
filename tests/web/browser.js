// Debian's Chromium, and the things that a user does on the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { root, serve } from "./site.js";

const { chromium } = createRequire(join(root, "frontends/web/"))("playwright-core");

export const PHONE = {
    viewport: { width: 375, height: 740 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
};

export class Visit {
    /** What the page has thrown or logged as an error. */
    errors = [];

    constructor(page) {
        this.page = page;
        page.on("pageerror", (error) => this.errors.push(error.message));
        page.on("console", (entry) => entry.type() === "error" && this.errors.push(entry.text()));
    }

    idle() {
        return this.page.waitForSelector("body[data-busy=false]");
    }

    async outcome(outcome) {
        await this.page.waitForSelector(`[data-busy=false] #stage[data-outcome=${outcome}]`);
    }

    async press(name) {
        await this.page.getByRole("button", { name, exact: true }).click();
        await this.idle();
    }

    /** Ticks a radio button or a switch, or clears the switch. */
    async set(name, checked = true) {
        await this.page.getByLabel(name, { exact: true }).setChecked(checked);
        await this.idle();
    }

    text(id) {
        return this.page.textContent(`#${id}`);
    }

    async count(id) {
        return Number.parseInt((await this.text(id)).replaceAll(",", ""), 10);
    }

    async centreOf([x, y]) {
        const [columns, rows] = (await this.text("size-shown")).split("×").map(Number);
        await this.page.locator("#map").scrollIntoViewIfNeeded();
        const box = await this.page.locator("#map").boundingBox();
        return [box.x + ((x + 0.5) * box.width) / columns, box.y + ((y + 0.5) * box.height) / rows];
    }

    async click(cell) {
        await this.page.mouse.click(...(await this.centreOf(cell)));
        await this.idle();
    }

    async drag(from, to) {
        const { mouse } = this.page;
        await mouse.move(...(await this.centreOf(from)));
        await mouse.down();
        await mouse.move(...(await this.centreOf(to)), { steps: 2 });
        await mouse.up();
        await this.idle();
    }

    async finish() {
        await this.set("Fast");
        await this.press("Auto");
        await this.outcome("solved");
    }

    /** The editor draws only the lines in sight, so its text is copied out of it. */
    async rules() {
        await this.page.click("#model");
        await this.page.keyboard.press("Control+a");
        return this.page.evaluate(() => {
            const clipboardData = new DataTransfer();
            const copy = new ClipboardEvent("copy", { clipboardData, bubbles: true });
            document.querySelector("#model").dispatchEvent(copy);
            return clipboardData.getData("text/plain");
        });
    }

    /** Replaces the rules, and waits until they are applied or faulted. */
    async type(text) {
        await this.page.click("#model");
        await this.page.keyboard.press("Control+a");
        await this.page.keyboard.insertText(text);
        await this.page.waitForFunction(
            (text) =>
                !document.querySelector("#model-error").hidden ||
                new URLSearchParams(location.hash).get("model") === text,
            text,
        );
        await this.idle();
    }

    async open(name, contents) {
        const buffer = Buffer.from(contents);
        await this.page.setInputFiles("#file", { name, mimeType: "", buffer });
        await this.page.waitForFunction(() => !document.querySelector("#file").value);
        await this.idle();
    }

    async reload() {
        await this.page.reload();
        await this.idle();
    }

    async follow(link, element) {
        await this.page.getByRole("link", { name: link }).click();
        await this.page.waitForSelector(element);
        await this.idle();
    }

    async resize(size) {
        await this.page.fill("#size", String(size));
        await this.idle();
    }

    /** How many pins hold, and how many are set aside. */
    async pins() {
        const count = async (id) => (await this.page.getAttribute(id, "d")).split("M").length - 1;
        return [await count("#pins"), await count("#pins-aside")];
    }

    /** Each step is an event's type and the cells that fingers are on, or a wait in milliseconds. */
    async touch(...steps) {
        const session = await this.page.context().newCDPSession(this.page);
        const places = new Map();
        for (const cell of steps.filter(Array.isArray).flatMap((step) => step.slice(1)))
            places.set(cell, await this.centreOf(cell));
        for (const step of steps) {
            if (!Array.isArray(step)) {
                await this.page.waitForTimeout(step);
                continue;
            }
            const touchPoints = step
                .slice(1)
                .map((cell, id) => ({ x: places.get(cell)[0], y: places.get(cell)[1], id }));
            await session.send("Input.dispatchTouchEvent", { type: step[0], touchPoints });
        }
        await this.idle();
    }

    async download(kind) {
        const [file] = await Promise.all([
            this.page.waitForEvent("download"),
            this.press(`Download ${kind}`),
        ]);
        return readFile(await file.path());
    }

    async map() {
        return JSON.parse(await this.download("JSON"));
    }

    /** The pixels of a PNG file, as the browser decodes it. */
    pixels(png) {
        return this.page
            .evaluate(async (base64) => {
                const bitmap = await createImageBitmap(
                    await (await fetch(`data:;base64,${base64}`)).blob(),
                );
                const { width, height } = bitmap;
                const context = new OffscreenCanvas(width, height).getContext("2d");
                context.drawImage(bitmap, 0, 0);
                const { data } = context.getImageData(0, 0, width, height);
                return {
                    width,
                    height,
                    bytes: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")),
                };
            }, png.toString("base64"))
            .then(({ bytes, ...size }) => ({ ...size, data: Buffer.from(bytes, "base64") }));
    }
}

/** Gives a function that makes a test on a paused page, which must log no error. */
export function pageTests(browser) {
    return (name, { model, ...fields }, use, device) =>
        test(name, async (context) => {
            const own = model && { model: JSON.stringify(model) };
            const address = { size: 12, seed: 5, steps: 0, ...fields, ...own };
            const visit = await browser.visit(address, { reducedMotion: "reduce", ...device });
            context.after(() => visit.page.close());
            await use(visit, visit.page);
            assert.deepEqual(visit.errors, []);
        });
}

export function tileAt(map, [x, y]) {
    return map.palette[map.cells[y][x]]?.name;
}

/** `visit` takes the fields of an address, or a whole one. */
export async function startBrowser(args = []) {
    const server = await serve();
    const browser = await chromium.launch({
        executablePath:
            process.env.CHROMIUM ??
            execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
        // Without a graphics card, WebGL is drawn in software only on request.
        args: ["--enable-unsafe-swiftshader", "--disable-quic", ...args],
    });
    return {
        async visit(address, device = {}) {
            const page = await browser.newPage({
                viewport: { width: 1200, height: 720 },
                ...device,
            });
            const visit = new Visit(page);
            await page.goto(
                typeof address === "string"
                    ? address
                    : `${server.url}#${new URLSearchParams(address)}`,
            );
            await page.waitForSelector("#stage[data-outcome]");
            await visit.idle();
            return visit;
        },
        async close() {
            await browser.close();
            server.close();
        },
    };
}
