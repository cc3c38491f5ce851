// Which cells fade and flash, and when, as the frames of a real search arrive.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHANGED_AT, Scene, STRIDE, UNDONE_AT } from "../../build-web/site/page/scene.js";
import { Service } from "../../build-web/site/page/service.js";
import { UNDECIDED, Weft } from "../../build-web/site/weft/index.js";
import { EITHER } from "./models.js";
import { site } from "./site.js";

const service = new Service(await Weft.load(readFileSync(join(site, "weft/weft.wasm"))));

function open(recipe) {
    const { board, frame } = service.open({ seed: "1", ...recipe }, { steps: 0, actions: [] });
    return new Scene(board, frame);
}

test("a collapse reaches far cells later than near ones", () => {
    const scene = open({ model: JSON.stringify(EITHER), size: [4, 1] });
    scene.show(service.act(["collapse", [0, 0]]), 10, [0, 0]);
    const times = [0, 1, 2, 3].map((cell) => scene.state[cell * STRIDE + CHANGED_AT]);
    assert.equal(times[0], 10);
    assert.ok(times[0] < times[1] && times[1] < times[2] && times[2] < times[3]);
});

test("the cells of a retracted patch flash, and no others", () => {
    const model = readFileSync(join(site, "sets/roads.json"), "utf8");
    const scene = open({ model, size: [64, 64], way: { via: "road" }, connected: true });
    let [before, seconds] = [scene.frame, 0];
    while (scene.frame.outcome === "running" && scene.frame.stats.retractions === 0) {
        before = scene.frame;
        scene.show(service.advance(1), ++seconds);
    }
    const cells = [...before.cells.keys()];
    const lost = cells.filter(
        (cell) => ![UNDECIDED, scene.frame.cells[cell]].includes(before.cells[cell]),
    );
    assert.ok(lost.length > 1);
    assert.deepEqual(
        cells.filter((cell) => scene.state[cell * STRIDE + UNDONE_AT] === seconds),
        lost,
    );
});
