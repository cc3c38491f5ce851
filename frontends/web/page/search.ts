// One search as the page sees it: steered by actions, journalled, and read frame by frame.
import {
    type Design,
    type Point,
    type Solver,
    UNDECIDED,
    type Way,
    WeftError,
} from "../weft/index.js";
import type { Action, Frame, Journal, Pin } from "./protocol.js";

// A frame's blend is at most this many pixels a side, so that sending it costs next to nothing.
const BLEND_PIXELS = 512;
const MAX_CONFLICTS_SHOWN = 48;

export class Search {
    readonly solver: Solver;
    /** The way whose regions the frames show. */
    way: Way | undefined;
    /** For the next frame to report. */
    problem: string | undefined;
    readonly #pins = new Map<string, Pin>();
    readonly #actions: [number, Action][] = [];
    #steps = 0;
    #milliseconds = 0;
    #conflicts: Point[] = [];
    #conflictsSeen = 0;

    constructor(design: Design, seed: string) {
        this.solver = design.createSolver({ seed });
    }

    #noteConflict(): void {
        const { conflicts } = this.solver.stats();
        const at = conflicts > this.#conflictsSeen ? this.solver.lastConflict()?.at : undefined;
        if (at) this.#conflicts.push(at);
        this.#conflictsSeen = conflicts;
    }

    /** Takes that many steps, or as many as there is time for. */
    advance(steps: number, milliseconds = Infinity): void {
        const start = performance.now();
        for (let left = steps; left > 0 && this.solver.outcome === "running"; left--) {
            this.solver.step();
            this.#steps++;
            this.#noteConflict();
            if (performance.now() - start > milliseconds) break;
        }
        this.#milliseconds += performance.now() - start;
    }

    /** A map can look finished while steps remain that would change nothing visible. */
    finishIfFull(milliseconds: number): void {
        if (!this.solver.cells().includes(UNDECIDED)) this.advance(Infinity, milliseconds);
    }

    #unpin(at: Point): void {
        if (this.#pins.delete(String(at))) this.solver.unpin(at);
    }

    #pin(at: Point, tile: string): void {
        const earlier = this.#pins.get(String(at));
        this.#unpin(at);
        try {
            this.solver.pin(at, tile);
            this.#pins.set(String(at), { at, tile });
        } catch (error) {
            if (earlier) this.#pin(at, earlier.tile);
            throw error;
        }
    }

    #apply(action: Action): void {
        if (action[0] === "collapse") this.solver.collapse(action[1], action[2]);
        else if (action[0] === "pin") this.#pin(action[1], action[2]);
        else if (action[0] === "unpin") this.#unpin(action[1]);
        else if (!this.solver.undo()) this.problem = "The search remembers no earlier decision.";
    }

    // A refused action is journalled too, since trying it has moved the search.
    act(action: Action): void {
        const start = performance.now();
        this.#actions.push([this.#steps, action]);
        try {
            this.#apply(action);
        } catch (error) {
            if (!(error instanceof WeftError)) throw error;
            const what = action[0] === "pin" ? `pin "${action[2]}" at` : action[0];
            this.problem = `Cannot ${what} [${action[1]?.join(", ")}]: ${error.message}.`;
        }
        this.#milliseconds += performance.now() - start;
        this.#noteConflict();
    }

    replay({ steps, actions }: Journal): void {
        for (const [after, action] of actions) {
            this.advance(after - this.#steps);
            this.act(action);
        }
        this.advance(steps - this.#steps);
        this.#conflicts = [];
    }

    #failure(): string | undefined {
        const { outcome } = this.solver;
        if (outcome === "impossible") return `Impossible: ${this.solver.lastConflict()?.message}.`;
        return outcome === "gave-up" ? "Gave up at the limit on work; try a new map." : undefined;
    }

    frame(): Frame {
        const { solver } = this;
        const { size, tileSize } = solver.design;
        const room = 2 ** Math.floor(Math.log2(BLEND_PIXELS / Math.max(size[0], size[1])));
        const detail = Math.min(room, tileSize[0], 16);
        const problem = this.problem ?? this.#failure();
        this.problem = undefined;
        return {
            outcome: solver.outcome,
            cells: solver.cells(),
            entropy: solver.entropy(),
            blend: solver.picture({ tileSize: [detail, detail] }),
            regions: this.way && solver.regions(this.way),
            walks: solver.outcome === "solved" ? solver.map().walks : [],
            pins: [...this.#pins.values()],
            conflicts: this.#conflicts.splice(0).slice(-MAX_CONFLICTS_SHOWN),
            stats: solver.stats(),
            milliseconds: this.#milliseconds,
            journal: { steps: this.#steps, actions: this.#actions },
            problem,
        };
    }
}
