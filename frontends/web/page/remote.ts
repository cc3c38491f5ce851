// Calls the worker's service as if it were here.
import type { Service } from "./service.js";

export interface Request {
    readonly method: keyof Service;
    readonly args: unknown[];
}

export type Reply = { readonly result: unknown } | { readonly error: string };

export class Remote {
    readonly #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    readonly #waiting: ((reply: Reply) => void)[] = [];

    constructor() {
        this.#worker.onerror = () =>
            this.#waiting.shift()?.({ error: "the solver's script cannot be loaded" });
        this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    }

    async call<Method extends keyof Service>(
        method: Method,
        ...args: Parameters<Service[Method]>
    ): Promise<ReturnType<Service[Method]>> {
        this.#worker.postMessage({ method, args } satisfies Request);
        const reply = await new Promise<Reply>((resolve) => this.#waiting.push(resolve));
        if ("error" in reply) throw new Error(reply.error);
        return reply.result as ReturnType<Service[Method]>;
    }
}
