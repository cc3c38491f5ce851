// Small models whose behaviour can be told in advance.
const plain = (name, word, more) => ({ name, sockets: [word, word, word, word], ...more });

/** Every cell holds the same tile, so one decision settles them all. */
export const EITHER = {
    tiles: [plain("red", "r", { color: "#ff0000" }), plain("blue", "b", { color: "#0000ff" })],
};

/** On a ring of odd width "tick" and "tock" cannot alternate, which shows only once one is tried. */
export const RING = {
    wrap: "x",
    tiles: [
        { name: "tick", sockets: ["any", "a", "any", "b"] },
        { name: "tock", sockets: ["any", "b", "any", "a"] },
        { name: "rest", sockets: ["any", "c", "any", "c"] },
    ],
};

/** Anything may lie anywhere. */
export const FREE = {
    tiles: [plain("floor", "any", { weight: 3, tags: ["open"] }), plain("wall", "any")],
};
