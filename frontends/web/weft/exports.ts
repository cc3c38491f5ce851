// The functions of the WebAssembly module, whose contracts are in ../wasm/module.h.

export type Pointer = number;
type Flag = 0 | 1;

export interface Exports {
    readonly memory: WebAssembly.Memory;
    _initialize(): void;
    allocate(size: number): Pointer;
    release(block: Pointer): void;
    error(): Pointer;
    version(): Pointer;

    designNew(
        model: Pointer,
        modelSize: number,
        options: Pointer,
        width: number,
        height: number,
        depth: number,
    ): Pointer;
    designFree(design: Pointer): void;
    describe(design: Pointer): Pointer;
    tile(design: Pointer, pose: number): Pointer;

    solverNew(design: Pointer, seed: bigint): Pointer;
    solverFree(solver: Pointer): void;
    reset(solver: Pointer, seed: bigint): void;
    work(solver: Pointer, budget: number): number;
    propagate(solver: Pointer): number;
    step(solver: Pointer): number;
    undo(solver: Pointer): Flag;
    collapse(solver: Pointer, cell: number, pose: number): Flag;
    pin(solver: Pointer, cell: number, tiles: Pointer): Flag;
    unpin(solver: Pointer, cell: number): void;
    cells(solver: Pointer): Pointer;
    candidates(solver: Pointer, cell: number, shares: Pointer): void;
    stats(solver: Pointer): Pointer;
    conflictLabel(solver: Pointer): Pointer;
    conflictReason(solver: Pointer): Pointer;
    mapJson(solver: Pointer): Pointer;
    entropy(solver: Pointer, bits: Pointer): void;
    picture(solver: Pointer, width: number, height: number, pixels: Pointer): Flag;
    regions(solver: Pointer, tiles: Pointer, via: Pointer, regions: Pointer): Flag;

    worldNew(design: Pointer, seed: bigint, blockSize: number, outcome: Pointer): Pointer;
    worldFree(world: Pointer): void;
    worldBlockSize(world: Pointer): number;
    worldRead(
        world: Pointer,
        x: bigint,
        y: bigint,
        width: number,
        height: number,
        poses: Pointer,
    ): Flag;
    worldTally(
        world: Pointer,
        x: bigint,
        y: bigint,
        width: number,
        height: number,
        counts: Pointer,
    ): Flag;
}
