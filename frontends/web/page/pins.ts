// The pins of one search: those that hold, and those that are set aside for now.
import { type Point, type Solver, WeftError } from "../weft/index.js";
import { distance } from "./ends.js";
import type { Pin } from "./protocol.js";

// So many of the nearest pins are tried as the cause of a refusal.
const MAX_SUSPECTS = 64;

function takes(solver: Solver, { at, tile }: Pin): boolean {
    try {
        solver.pin(at, tile);
        return true;
    } catch (error) {
        if (error instanceof WeftError) return false;
        throw error;
    }
}

export class Pins {
    readonly held = new Map<string, Pin>();
    readonly setAside = new Map<string, Pin>();
    readonly #solver: Solver;

    constructor(solver: Solver) {
        this.#solver = solver;
    }

    keep(pin: Pin): void {
        (takes(this.#solver, pin) ? this.held : this.setAside).set(String(pin.at), pin);
    }

    /** Those that were set aside may fit without it. */
    remove(at: Point): void {
        this.setAside.delete(String(at));
        if (!this.held.delete(String(at))) return;
        this.#solver.unpin(at);
        const waiting = [...this.setAside.values()];
        this.setAside.clear();
        for (const pin of waiting) this.keep(pin);
    }

    /** Replaces the cell's pin. If that is refused it throws, and the earlier one stays. */
    add(pin: Pin): void {
        const key = String(pin.at);
        const earlier = this.held.get(key);
        if (this.held.delete(key)) this.#solver.unpin(pin.at);
        try {
            this.#solver.pin(pin.at, pin.tile);
        } catch (error) {
            const blocker = this.#findBlocker(pin);
            if (earlier) this.keep(earlier);
            if (!blocker) throw error;
            const where = blocker.at.join(", ");
            throw new WeftError("refused", `the pin "${blocker.tile}" at [${where}] is in the way`);
        }
        this.held.set(key, pin);
        this.setAside.delete(key);
    }

    // On an empty map, the pins are added to the refused one from the nearest out, until one fails.
    #findBlocker(refused: Pin): Pin | undefined {
        const trial = this.#solver.design.createSolver({ seed: 0 });
        const suspects = [...this.held.values()]
            .sort((a, b) => distance(a.at, refused.at) - distance(b.at, refused.at))
            .slice(0, MAX_SUSPECTS);
        try {
            return takes(trial, refused) ? suspects.find((pin) => !takes(trial, pin)) : undefined;
        } finally {
            trial.free();
        }
    }
}
