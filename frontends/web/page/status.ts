// The counters and the line of text below the map.
import { byId, make } from "./dom.js";
import type { Scene } from "./scene.js";

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const OUTCOMES = {
    running: "Decided",
    solved: "Solved",
    impossible: "Impossible",
    "gave-up": "Gave up",
};

function write(id: string, text: string): void {
    const element = byId(id);
    if (element.textContent !== text) element.textContent = text;
}

export function showCounters({ frame, decided }: Scene): void {
    for (const key of ["decisions", "conflicts", "backtracks", "retractions"] as const)
        write(key, numbers.format(frame.stats[key]));
    write("time", `${numbers.format(frame.milliseconds)} ms`);
    write("outcome", OUTCOMES[frame.outcome]);
    write("decided", `${Math.floor((100 * decided) / frame.cells.length)}%`);
    byId("stage").dataset.outcome = frame.outcome;
    const aside = frame.setAside.length;
    write("aside-count", aside === 1 ? "1 pin is" : `${aside} pins are`);
    byId("aside").hidden = aside === 0;
}

/** Something that the user can do about a message. */
interface Offer {
    readonly label: string;
    act(): unknown;
}

/** An empty message brings back the hint. */
export function tell(message: string, tone: "problem" | "news" = "problem", offer?: Offer): void {
    write("message", message);
    byId("message").className = tone;
    if (offer)
        byId("message").append(
            " ",
            make("button", { type: "button", onclick: offer.act }, offer.label),
        );
}
