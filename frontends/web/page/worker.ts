// The worker's entry: it answers each of the page's requests, in order.
import { Weft } from "../weft/index.js";
import type { Reply, Request } from "./remote.js";
import { Service } from "./service.js";
import { fetchOk } from "./transfer.js";

const started = fetchOk(new URL("../weft/weft.wasm", import.meta.url))
    .then((response) => response.arrayBuffer())
    .then(async (wasm) => new Service(await Weft.load(wasm)));

addEventListener("message", async ({ data: { method, args } }: MessageEvent<Request>) => {
    try {
        const service = await started;
        postMessage({ result: Reflect.apply(service[method], service, args) } satisfies Reply);
    } catch (error) {
        postMessage({ error: (error as Error).message } satisfies Reply);
    }
});
