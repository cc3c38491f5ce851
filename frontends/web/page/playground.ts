// The heart of the page: it holds the document, asks the worker for one thing at a time, and shows
// what comes back.
import type { Point } from "../weft/index.js";
import type { Link } from "./address.js";
import { AMEND, type Documents, type Work } from "./documents.js";
import { openOverlay, showOverlay } from "./overlay.js";
import type { Action, Frame, Journal, Pin } from "./protocol.js";
import { Remote } from "./remote.js";
import { clampTo, journalOf, recipeOf, type Setup, sizeOf, usualSetup } from "./setup.js";
import { Stage } from "./stage.js";
import { showCounters, tell } from "./status.js";

// After a stall, the steps that are overdue by more than this are not made up for.
const MAX_LAG_MILLISECONDS = 100;

interface Manner {
    /** At full speed, whatever the pace. */
    readonly rush?: boolean;
    /** The start and the goal may be moved, if no walk can join them. */
    readonly loosely?: boolean;
}

/**
 * Its events: "setup" after each try at a new one, "document" when another is shown, "saved"
 * when that may have changed, and "change" when the link may have.
 */
export class Playground extends EventTarget {
    readonly remote = new Remote();
    readonly stage = new Stage();
    readonly documents: Documents;
    /** That of the map on show. */
    setup: Setup;
    draft: string;
    millisecondsAStep = 30;
    #playing = true;
    #rushing = false;
    #mayMoveEnds = false;
    #showsRegions = false;
    #nextStepAt = 0;
    #queue: Promise<unknown> = Promise.resolve();
    #tasks = 0;

    constructor(documents: Documents, { setup, draft }: Work) {
        super();
        this.documents = documents;
        this.setup = setup;
        this.draft = draft;
    }

    get playing(): boolean {
        return this.#playing;
    }

    set playing(playing: boolean) {
        this.#playing = playing;
        this.#rushing = false;
        this.dispatchEvent(new Event("change"));
    }

    get isRunning(): boolean {
        return (this.#playing || this.#rushing) && this.stage.scene?.frame.outcome === "running";
    }

    get link(): Link {
        const journal = this.stage.scene?.frame.journal ?? journalOf(this.setup);
        return { setup: this.setup, journal, playing: this.#playing || this.isRunning };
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

    #save(kind?: string): void {
        if (!this.documents.save(this, kind))
            tell("This browser cannot store your work, so download the model before you leave.");
        this.dispatchEvent(new Event("saved"));
    }

    #offerToPin({ at, tile }: Pin): void {
        const act = (): Promise<void> => this.act(["pin", at, tile]);
        const message = `The "${tile}" that you chose at [${at.join(", ")}] was given up.`;
        tell(message, "problem", { label: "Pin it", act });
    }

    #show(frame: Frame, origin?: Point): void {
        this.stage.show(frame, origin);
        this.setup = { ...this.setup, pins: [...frame.pins, ...frame.setAside] };
        showOverlay(frame);
        if (this.stage.scene) showCounters(this.stage.scene);
        if (frame.problem) tell(frame.problem);
        else if (frame.lostChoice) this.#offerToPin(frame.lostChoice);
        if (frame.outcome !== "running") this.#rushing = false;
        if (this.#mayMoveEnds && ["impossible", "gave-up"].includes(frame.outcome))
            this.#moveEnds();
        this.dispatchEvent(new Event("change"));
    }

    async #moveEnds(): Promise<void> {
        const { set } = this.setup;
        this.#mayMoveEnds = false;
        await this.enqueue(async () => {
            const recipe = await recipeOf(this.setup);
            const ends = await this.remote.call("findEnds", recipe, journalOf(this.setup));
            if (!ends || set !== this.setup.set) return;
            await this.#change({ ends }, { rush: true });
            tell("S and G have moved to where a walk can join them.", "news");
        });
    }

    async #open(setup: Setup, journal = journalOf(setup), manner: Manner = {}): Promise<void> {
        try {
            const { board, frame } = await this.remote.call("open", await recipeOf(setup), journal);
            this.setup = setup;
            this.#rushing = manner.rush ?? false;
            this.#mayMoveEnds = setup.walks && (manner.loosely ?? false);
            tell("");
            this.stage.open(board, frame);
            openOverlay(board.size);
            this.#show(frame);
            if (this.#showsRegions) this.#show(await this.remote.call("showRegions", setup.way));
        } finally {
            this.dispatchEvent(new Event("setup"));
        }
    }

    // Rules that no longer load, as with another picture, stay in the editor with their error.
    async #showWork({ setup, draft }: Work, journal?: Journal, kind = ""): Promise<void> {
        const { model, size, seed } = usualSetup(setup.set);
        await this.#open(setup, journal).catch(async (error: Error) => {
            await this.#open({
                ...setup,
                model,
                size: setup.size ?? size,
                seed: /^\d+$/.test(setup.seed) ? setup.seed : seed,
            });
            tell(error.message);
        });
        this.draft = draft;
        this.#save(kind);
        this.dispatchEvent(new Event("document"));
    }

    /** Shows the document that `find` gives, once all earlier changes are saved. */
    show(find: () => Promise<Work>): Promise<void> {
        return this.enqueue(async () => this.#showWork(await find()));
    }

    /** `step` is -1 to undo a change of the document, and 1 to redo it. */
    go(step: number): Promise<void> {
        return this.enqueue(async () => {
            const work = await this.documents.go(this.setup.set, step);
            if (work) await this.#showWork(work, undefined, AMEND);
        });
    }

    follow(link: Link & Work): Promise<void> {
        return this.enqueue(async () => {
            await this.#showWork(link, link.journal);
            this.playing = link.playing;
        });
    }

    /** Keeps the rules as they are typed, without applying them. */
    type(draft: string, kind = "model"): void {
        this.draft = draft;
        this.#save(kind);
    }

    async #change(changes: Partial<Setup>, manner: Manner): Promise<void> {
        const setup = { ...this.setup, ...changes };
        const size = sizeOf(setup);
        if (setup.ends && size && setup.walks)
            setup.ends = [clampTo(size, setup.ends[0]), clampTo(size, setup.ends[1])];
        await this.#open(setup, journalOf(setup), manner);
        const [kind = ""] = Object.keys(changes);
        // Rules that are applied belong with their typing, however long that took.
        this.#save(kind === "model" ? AMEND : ["size", "ends"].includes(kind) ? kind : "");
    }

    /** Starts again with part of the setup replaced. If that fails, the map stays as it is. */
    change(changes: Partial<Setup>, manner: Manner = {}): Promise<void> {
        const { set } = this.setup;
        return this.enqueue(async () => {
            if (set === this.setup.set) await this.#change(changes, manner);
        });
    }

    act(action: Action): Promise<void> {
        return this.enqueue(async () => {
            tell("");
            this.#rushing ||= action[0] === "redo";
            this.#mayMoveEnds = false;
            this.#show(await this.remote.call("act", action), action[1]);
            this.#save(action[0]);
        });
    }

    /** Cells without a pin are passed over, which keeps a stroke out of the address. */
    async erase(at: Point): Promise<void> {
        const pins = await this.enqueue(async () => this.setup.pins);
        if (pins.some((pin) => String(pin.at) === String(at))) await this.act(["unpin", at]);
    }

    advance(steps: number): Promise<void> {
        return this.enqueue(async () => this.#show(await this.remote.call("advance", steps)));
    }

    showRegions(shown: boolean): Promise<void> {
        return this.enqueue(async () => {
            this.#showsRegions = shown;
            tell("");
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
        const steps = this.#tasks === 0 && this.isRunning ? this.#stepsDue(now) : 0;
        if (steps > 0) this.advance(steps);
        this.stage.draw();
    }
}
