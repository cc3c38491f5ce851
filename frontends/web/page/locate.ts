// Finds in a model's text the place that one of the reader's messages names.

export type Span = readonly [start: number, end: number];

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/g;

/** The span of every value, by its path as the reader spells it: "tiles[0].name". */
function spansByPath(text: string): Map<string, Span> {
    const spans = new Map<string, Span>();
    const open: { path: string; start: number; index: number | undefined }[] = [];
    let path = "";
    let previous = "";
    for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
        const parent = open.at(-1);
        if (token === "{" || token === "[") {
            open.push({ path, start, index: token === "[" ? 0 : undefined });
            if (token === "[") path += "[0]";
        } else if (parent && (token === "}" || token === "]")) {
            spans.set(parent.path, [parent.start, start + 1]);
            open.pop();
        } else if (token === ",") {
            if (parent?.index !== undefined) path = `${parent.path}[${++parent.index}]`;
        } else if (parent && parent.index === undefined && previous !== ":" && token !== ":") {
            path = `${parent.path}${parent.path ? "." : ""}${token.slice(1, -1)}`;
        } else if (token !== ":") {
            spans.set(path, [start, start + token.length]);
        }
        previous = token;
    }
    return spans;
}

function spanAt(text: string, line: number, column: number): Span {
    const lines = text.split("\n");
    const above = lines
        .slice(0, line - 1)
        .reduce((length, { length: more }) => length + more + 1, 0);
    const start = above + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
    return [start, Math.min(start + 1, text.length)];
}

/** The narrowest span that the message points to, or undefined if it is about the whole. */
export function locate(text: string, message: string): Span | undefined {
    const position = /^line (\d+), column (\d+):/.exec(message);
    if (position) return spanAt(text, Number(position[1]), Number(position[2]));
    const value = spansByPath(text).get(message.split(": ")[0] ?? "");
    const [start, end] = value ?? [0, text.length];
    const word = /unknown [\w ]+ ("[^"]*")/.exec(message)?.[1];
    const found = word ? text.slice(start, end).indexOf(word) : -1;
    return word && found >= 0 ? [start + found, start + found + word.length] : value;
}
