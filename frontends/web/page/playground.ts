// The heart of the page: it holds the setup, asks the worker for one thing at a time, and shows
// what comes back.
import type { Point } from "../weft/index.js";
import type { Link } from "./address.js";
import { openOverlay, showOverlay } from "./overlay.js";
import type { Action, Frame, Journal } from "./protocol.js";
import { Remote } from "./remote.js";
import { clampTo, recipeOf, type Setup, sizeOf } from "./setup.js";
import { Stage } from "./stage.js";
import { showCounters, tell } from "./status.js";

// After a stall, the steps that are overdue by more than this are not made up for.
const MAX_LAG_MILLISECONDS = 100;

/** Its events: "setup" after each try at a new one, and "change" when the link may be another. */
export class Playground extends EventTarget {
    readonly remote = new Remote();
    readonly stage = new Stage();
    /** That of the map on show. */
    setup: Setup;
    millisecondsAStep = 30;
    #playing = false;
    #rushing = false;
    #showsRegions = false;
    #nextStepAt = 0;
    #queue: Promise<unknown> = Promise.resolve();
    #tasks = 0;

    constructor(setup: Setup) {
        super();
        this.setup = setup;
    }

    get playing(): boolean {
        return this.#playing;
    }

    set playing(playing: boolean) {
        this.#playing = playing;
        this.#rushing = false;
        this.dispatchEvent(new Event("change"));
    }

    get link(): Link {
        const frame = this.stage.scene?.frame;
        const playing = (this.#playing || this.#rushing) && frame?.outcome === "running";
        return { setup: this.setup, journal: frame?.journal ?? { steps: 0, actions: [] }, playing };
    }

    /** Runs a task once those before it are done. */
    async enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
        const count = (change: number): void => {
            this.#tasks += change;
            document.body.dataset.busy = String(this.#tasks > 0);
        };
        count(1);
        const done = this.#queue.then(task).finally(() => count(-1));
        // The failure is the caller's to report; the tasks after it run all the same.
        this.#queue = done.catch(() => undefined);
        return await done;
    }

    #show(frame: Frame, origin?: Point): void {
        this.stage.show(frame, origin);
        showOverlay(frame);
        if (this.stage.scene) showCounters(this.stage.scene);
        if (frame.problem) tell(frame.problem);
        if (frame.outcome !== "running") this.#rushing = false;
        this.dispatchEvent(new Event("change"));
    }

    async #open(setup: Setup, journal: Journal): Promise<void> {
        try {
            const { board, frame } = await this.remote.call("open", await recipeOf(setup), journal);
            this.setup = setup;
            tell("");
            this.stage.open(board, frame);
            openOverlay(board.size);
            this.#show(frame);
            if (this.#showsRegions) this.#show(await this.remote.call("showRegions", setup.way));
        } finally {
            this.dispatchEvent(new Event("setup"));
        }
    }

    follow({ setup, journal, playing }: Link): Promise<void> {
        return this.enqueue(async () => {
            await this.#open(setup, journal);
            this.playing = playing;
        });
    }

    // The pins that are still on the map, as the first actions of a new search.
    #keptPins(setup: Setup): Journal["actions"] {
        const pins = setup.set === this.setup.set ? (this.stage.scene?.frame.pins ?? []) : [];
        const [width, height] = sizeOf(setup) ?? [Infinity, Infinity];
        return pins
            .filter(({ at }) => at[0] < width && at[1] < height)
            .map(({ at, tile }) => [0, ["pin", at, tile]]);
    }

    /**
     * Starts again with part of the setup replaced; with `rush`, at full speed whatever the pace.
     * If that fails, the map stays as it is.
     */
    change(changes: Partial<Setup>, { rush = false } = {}): Promise<void> {
        return this.enqueue(async () => {
            const setup = { ...this.setup, ...changes };
            const size = sizeOf(setup);
            if (setup.ends && size)
                setup.ends = [clampTo(size, setup.ends[0]), clampTo(size, setup.ends[1])];
            await this.#open(setup, { steps: 0, actions: this.#keptPins(setup) });
            this.#rushing = rush;
        });
    }

    act(action: Action): Promise<void> {
        return this.enqueue(async () => {
            tell("");
            this.#show(await this.remote.call("act", action), action[1]);
        });
    }

    /** Cells without a pin are passed over, which keeps a stroke out of the address. */
    async erase(at: Point): Promise<void> {
        const pins = await this.enqueue(async () => this.stage.scene?.frame.pins ?? []);
        if (pins.some((pin) => String(pin.at) === String(at))) await this.act(["unpin", at]);
    }

    advance(steps: number): Promise<void> {
        return this.enqueue(async () => this.#show(await this.remote.call("advance", steps)));
    }

    showRegions(shown: boolean): Promise<void> {
        return this.enqueue(async () => {
            this.#showsRegions = shown;
            this.#show(await this.remote.call("showRegions", shown ? this.setup.way : undefined));
        });
    }

    #stepsDue(now: number): number {
        if (this.#rushing || this.millisecondsAStep === 0) return Infinity;
        if (now - this.#nextStepAt > MAX_LAG_MILLISECONDS) this.#nextStepAt = now;
        const due = Math.max(Math.floor((now - this.#nextStepAt) / this.millisecondsAStep) + 1, 0);
        this.#nextStepAt += due * this.millisecondsAStep;
        return due;
    }

    /** To be called once a frame. */
    tick(now: number): void {
        const steps = this.#tasks === 0 && this.link.playing ? this.#stepsDue(now) : 0;
        if (steps > 0) this.advance(steps);
        this.stage.draw();
    }
}
