// One search as the page sees it: steered by actions, journalled, and read frame by frame.
import {
    type Design,
    type Point,
    type Solver,
    UNDECIDED,
    type Way,
    WeftError,
} from "../weft/index.js";
import { Pins } from "./pins.js";
import type { Action, Frame, Journal, Pin } from "./protocol.js";

// A frame's blend is at most this many pixels a side, so that sending it costs next to nothing.
const BLEND_PIXELS = 512;
const MAX_CONFLICTS_SHOWN = 48;
// Improving takes a great many steps, and a few pictures a second show it well.
const IMPROVING_MILLISECONDS = 120;

export class Search {
    readonly solver: Solver;
    /** The way whose regions the frames show. */
    way: Way | undefined;
    /** For the next frame to report. */
    problem: string | undefined;
    readonly #pins: Pins;
    /** The palette entries that the user has chosen, by cell. */
    readonly #choices = new Map<number, number>();
    readonly #actions: [number, Action][] = [];
    #steps = 0;
    #milliseconds = 0;
    #conflicts: Point[] = [];
    #conflictsSeen = 0;
    #undone = 0;
    #hasFilled = false;

    constructor(design: Design, seed: string) {
        this.solver = design.createSolver({ seed });
        this.#pins = new Pins(this.solver);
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
            if (!this.#hasFilled) this.#noteConflict();
            if (performance.now() - start > milliseconds) break;
        }
        this.#milliseconds += performance.now() - start;
    }

    /** Once a map has been full, the steps that are left only check it or improve it. */
    finishIfFull(): void {
        this.#hasFilled ||= !this.solver.cells().includes(UNDECIDED);
        if (this.#hasFilled) this.advance(Infinity, IMPROVING_MILLISECONDS);
    }

    #undo(): void {
        if (this.solver.undo()) this.#undone++;
        else this.problem = "The search remembers no earlier decision.";
    }

    #choose([x, y]: Point, pose: number | undefined): void {
        this.solver.collapse([x, y], pose);
        if (pose !== undefined) this.#choices.set(y * this.solver.design.size[0] + x, pose);
    }

    #apply([kind, at, what]: Action): void {
        if (kind === "collapse") this.#choose(at, what);
        else if (kind === "pin") this.#pins.add({ at, tile: what });
        else if (kind === "keep") this.#pins.keep({ at, tile: what });
        else if (kind === "unpin") this.#pins.remove(at);
        else if (kind === "redo") this.solver.redo(at, what);
        else this.#undo();
        this.#hasFilled = false;
        // What the user takes back is not lost.
        if (kind !== "collapse" && this.#choices.size > 0) this.#dropChoices(this.solver.cells());
    }

    // Forgets the choices that no longer hold, and returns the last of them.
    #dropChoices(cells: Int32Array): Pin | undefined {
        const { size, palette } = this.solver.design;
        let lost: Pin | undefined;
        for (const [cell, pose] of this.#choices) {
            if (cells[cell] === pose) continue;
            this.#choices.delete(cell);
            const at: Point = [cell % size[0], Math.floor(cell / size[0])];
            lost = { at, tile: palette[pose]?.name ?? "" };
        }
        return lost;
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
        this.problem = undefined;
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
        const [cells, stats] = [solver.cells(), solver.stats()];
        this.problem = undefined;
        return {
            outcome: solver.outcome,
            cells,
            entropy: solver.entropy(),
            blend: solver.picture({ tileSize: [detail, detail] }),
            regions: this.way && solver.regions(this.way),
            walks: solver.outcome === "solved" ? solver.map().walks : [],
            pins: [...this.#pins.held.values()],
            setAside: [...this.#pins.setAside.values()],
            lostChoice: this.#dropChoices(cells),
            conflicts: this.#conflicts.splice(0).slice(-MAX_CONFLICTS_SHOWN),
            stats: { ...stats, decisions: stats.decisions - this.#undone },
            milliseconds: this.#milliseconds,
            journal: { steps: this.#steps, actions: this.#actions },
            problem,
        };
    }
}
