// The wrapper on its own, in Node.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { NO_REGION, UNDECIDED, Weft } from "../../build-web/site/weft/index.js";
import { EITHER, FREE, RING } from "./models.js";
import { generate, nativeMap, root, site } from "./site.js";

const wasm = readFileSync(join(site, "weft/weft.wasm"));
const weft = await Weft.load(wasm);
const examples = join(root, "docs/examples");
const roads = readFileSync(join(examples, "roads.json"), "utf8");
const solverOf = (model, size, options) =>
    weft.createDesign(model, { size, ...options }).createSolver({ seed: 1 });

test("the module is under 300 kB gzipped", () => {
    assert.ok(gzipSync(wasm).length < 300_000);
});

for (const name of readdirSync(join(examples, "constraints")))
    test(`${name} gives the command line's map, whole, in slices and in steps`, () => {
        const path = join(examples, "constraints", name);
        const seed = "18446744073709551615";
        const expected = JSON.parse(generate([path, "--seed", seed, "--to", "json"]));
        const model = readFileSync(path, "utf8");
        assert.deepEqual(weft.generate(model, { seed }), expected);
        const design = weft.createDesign(model);
        const solver = design.createSolver({ seed });
        for (const advance of [() => solver.step(), () => solver.runFor(0)]) {
            while (advance() === "running");
            assert.deepEqual(solver.map(), expected);
            solver.reset(seed);
        }
        design.free();
    });

test("constraints given as options count as the model's last", () => {
    const constraints = [{ type: "connected", via: "road" }];
    const joined = JSON.stringify({ ...JSON.parse(roads), constraints });
    assert.deepEqual(
        weft.generate(roads, { size: [30, 20], seed: 4, constraints }),
        nativeMap("-", [30, 20], 4, joined),
    );
    assert.throws(
        () => weft.generate(roads, { constraints: [{ type: "conected" }] }),
        /options\.constraints\[0\].*"connected"/,
    );
});

test("hexagons and cubes give the command line's map", () => {
    const island = join(examples, "island.json");
    assert.deepEqual(
        weft.generate(readFileSync(island, "utf8"), { size: [30, 24], seed: 2 }),
        nativeMap(island, [30, 24], 2),
    );
    const tiles = ["air", "rock"].map((name) => ({ name, sockets: Array(6).fill("any") }));
    const cubes = JSON.stringify({ grid: "cube", size: [2, 2, 4], tiles });
    assert.deepEqual(
        weft.generate(cubes, { size: [3, 2], seed: 2 }),
        nativeMap("-", [3, 2], 2, cubes),
    );
    const solver = solverOf(cubes, [3, 2, 4]);
    solver.collapse([2, 1, 3], 1);
    assert.equal(solver.map().cells[3][1][2], 1);
    assert.throws(() => solver.picture(), /square cells/);
});

test("samples come as text or as pixels", () => {
    const text = weft.generate(
        { sample: { file: "a.txt" } },
        { size: [4, 2], files: { "a.txt": "aba\nbab\n" } },
    );
    const rows = text.cells.map((row) => row.map((pose) => text.palette[pose].name).join(""));
    assert.deepEqual(rows.sort(), ["abab", "baba"]);
    const picture = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 128) };
    const { palette } = weft.createDesign(
        { sample: { file: "a.png", pattern: 1 } },
        { files: { "a.png": picture } },
    );
    assert.deepEqual(
        palette.map(({ name }) => name),
        ["#ff0000", "#0000ff80"],
    );
});

test("a step is one decision, and undo takes it back", () => {
    const solver = solverOf(roads, [12, 12]);
    solver.step();
    const [cells, entropy] = [solver.cells(), solver.entropy()];
    solver.step();
    assert.equal(solver.stats().decisions, 2);
    assert.notDeepEqual(solver.cells(), cells);
    assert.ok(solver.undo());
    assert.deepEqual([solver.cells(), solver.entropy()], [cells, entropy]);
    assert.deepEqual([solver.undo(), solver.undo()], [true, false]);
});

test("entropy and the picture agree with each cell's candidates", () => {
    const solver = solverOf(roads, [9, 7]);
    for (let k = 0; k < 20; k++) solver.step();
    const [entropy, picture] = [solver.entropy(), solver.picture()];
    const [width, height] = solver.design.tileSize;
    for (const [cell, bits] of entropy.entries()) {
        const [x, y] = [cell % 9, Math.floor(cell / 9)];
        const mean = (of) =>
            solver
                .candidates([x, y])
                .reduce((sum, candidate) => sum + candidate.share * of(candidate), 0);
        assert.ok(Math.abs(bits - mean(({ share }) => -Math.log2(share))) < 1e-5);
        const red = mean(({ pose }) => solver.design.tilePicture(pose).data[(7 * width + 1) * 4]);
        assert.ok(
            Math.abs(picture.data[((y * height + 7) * picture.width + x * width + 1) * 4] - red) <=
                0.51,
        );
    }
});

test("a collapse spreads, and is refused for what is no candidate", () => {
    const solver = solverOf(EITHER, [3, 2]);
    assert.deepEqual([...solver.cells()], Array(6).fill(UNDECIDED));
    solver.collapse([1, 1], 1);
    assert.deepEqual([...solver.cells()], Array(6).fill(1));
    assert.throws(() => solver.collapse([0, 0], 0), { kind: "refused" });
});

test("a collapse draws by weight", () => {
    const solver = solverOf(FREE, [40, 40]);
    for (let cell = 0; cell < 1600; cell++) solver.collapse([cell % 40, Math.floor(cell / 40)]);
    const floors = solver.cells().filter((pose) => pose === 0).length;
    assert.ok(floors > 1130 && floors < 1270, `${floors} floors`);
});

test("a collapse that cannot hold is backtracked over", () => {
    const solver = solverOf(RING, [5, 1]);
    solver.collapse([0, 0], 0);
    assert.equal(solver.stats().backtracks, 1);
    assert.equal(solver.lastConflict().at[1], 0);
    assert.ok(solver.candidates([0, 0]).every(({ pose }) => pose !== 0));
});

test("pins outlast a reset, refuse contradictions and can be removed", () => {
    const solver = solverOf(EITHER, [3, 2]);
    solver.pin([0, 0], "blue");
    assert.throws(() => solver.pin([2, 1], "red"), { kind: "refused", message: /contradicts/ });
    assert.throws(() => solver.pin([2, 1], "rde"), { kind: "input", message: /"red"/ });
    solver.reset(9);
    assert.deepEqual([solver.seed, solver.cells()[5]], [9n, 1]);
    solver.unpin([0, 0]);
    solver.pin([2, 1], ["red"]);
    assert.equal(solver.cells()[0], 0);
});

test("regions follow the way", () => {
    const solver = solverOf(FREE, [6, 1]);
    for (const [x, pose] of [0, 0, 1, 0, 1].entries()) solver.collapse([x, 0], pose);
    const [a, b, wall, c, , undecided] = solver.regions({ tiles: "open" });
    assert.deepEqual([a === b, a === c, wall, undecided], [true, false, NO_REGION, NO_REGION]);
    assert.deepEqual([...solver.regions({ via: "river" })], Array(6).fill(NO_REGION));
    for (const name of ["connected.json", "lanes.json"]) {
        const model = JSON.parse(readFileSync(join(examples, "constraints", name)));
        const whole = solverOf(model);
        whole.solve();
        const way = model.constraints.find(({ type }) => type === "connected");
        assert.equal(new Set(whole.regions(way).filter((region) => region !== NO_REGION)).size, 1);
    }
});

test("bad input is an error that names the cause, and harms nothing", () => {
    const solver = solverOf(FREE, [3, 3]);
    const sample = { sample: { file: "a.png" } };
    const impossible = [
        { type: "pin", tiles: "floor" },
        { type: "ban", at: [1, 2], tiles: "floor" },
    ];
    for (const [call, kind, message] of [
        [() => weft.generate('{"tiles": [}'), "input", /line 1, column/],
        [() => weft.generate({ tils: [] }), "input", /did you mean "tiles"/],
        [() => weft.generate(sample), "file", /a\.png: cannot open/],
        [
            () => weft.generate(sample, { files: { "a.png": "text" } }),
            "input",
            /expected a picture/,
        ],
        [
            () => weft.generate(sample, { files: { "a.png": Buffer.alloc(9) } }),
            "input",
            /decoded pixels/,
        ],
        [() => weft.generate({ tileset: { file: "a.xml" } }), "input", /only the weft command/],
        [() => weft.generate(FREE, { size: [0, 3] }), "input", /a size is/],
        [() => weft.generate(FREE, { size: [1e5, 1e5] }), "limit", /cells/],
        [() => weft.generate(FREE, { seed: 1.5 }), "input", /a seed is/],
        [() => weft.generate(FREE, { seed: 2n ** 64n }), "input", /a seed is/],
        [() => weft.generate(FREE, { constraints: impossible }), "impossible", /\[1, 2\]/],
        [() => solver.collapse([3, 0]), "input", /no cell of a 3x3 map/],
        [() => solver.collapse([0, 0], 2), "input", /no pose 2/],
        [() => solver.regions({}), "input", /say where one walks/],
    ])
        assert.throws(call, { name: "WeftError", kind, message });
    assert.equal(solver.solve(), "solved");
    solver.design.free();
    assert.throws(() => solver.step(), /has been freed/);
    assert.throws(() => solver.design.createSolver(), /has been freed/);
});
