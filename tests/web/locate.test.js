// Finding the place of an error in a model's text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { locate } from "../../build-web/site/page/locate.js";

const text = `{"tiles": [{"name": "a\\"],", "tags": []},
 {"name": "🌲", "sockets": ["x", 7], "wieght": 2}], "wrap": "q"}`;

for (const [message, expected] of [
    ["tiles[1].sockets[1]: expected a string", "7"],
    ["tiles[0].name: taken", '"a\\"],"'],
    ["tiles[1].sockets: too few", '["x", 7]'],
    ['tiles[1]: unknown key "wieght"; did you mean "weight"?', '"wieght"'],
    ["wrap: expected x", '"q"'],
    ["line 2, column 14: this is not valid JSON", ","],
    ["there are no tiles", undefined],
])
    test(message, () => {
        const span = locate(text, message);
        assert.equal(span && text.slice(...span), expected);
    });
