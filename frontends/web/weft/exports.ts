// What the WebAssembly module exports. The contracts are in <weft/weft.h>, and
// ../wasm/meson.build lists the same names for the linker.

export type Pointer = number;
type Flag = 0 | 1;
/** A weft_state. */
export type State = number;
/** A rectangle of a world. */
export type Region = [world: Pointer, x: bigint, y: bigint, width: number, height: number];
/** A buffer to fill, the items that it has room for, and the error. */
type Filling = [buffer: Pointer, count: number, error: Pointer];

export interface Exports {
    readonly memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(size: number): Pointer;
    free(block: Pointer): void;
    /** From ../wasm/host.c. */
    use_host_files(context: Pointer): void;

    weft_version(): Pointer;
    weft_free(text: Pointer): void;
    weft_context_new(allocator: Pointer, error: Pointer): Pointer;

    weft_output_to_memory(context: Pointer, error: Pointer): Pointer;
    weft_output_bytes(output: Pointer, index: number, size: Pointer): Pointer;
    weft_output_free(output: Pointer): void;

    weft_generator_parse(
        context: Pointer,
        text: Pointer,
        size: number,
        options: Pointer,
        error: Pointer,
    ): Pointer;
    weft_generator_free(generator: Pointer): void;
    weft_generator_describe(generator: Pointer, error: Pointer): Pointer;
    weft_generator_render_tiles(generator: Pointer, ...pixels: Filling): Flag;

    weft_wave_new(generator: Pointer, seed: bigint, options: Pointer, error: Pointer): Pointer;
    weft_wave_free(wave: Pointer): void;
    weft_wave_reset(wave: Pointer, seed: bigint): void;
    weft_wave_solve(wave: Pointer, error: Pointer): State;
    weft_wave_step(wave: Pointer, budget: bigint, error: Pointer): State;
    weft_wave_decide(wave: Pointer, error: Pointer): State;
    weft_wave_propagate(wave: Pointer, error: Pointer): State;
    weft_wave_cells(wave: Pointer, ...cells: Filling): Flag;
    weft_wave_candidates(wave: Pointer, cell: number, ...shares: Filling): Flag;
    weft_wave_entropy(wave: Pointer, ...bits: Filling): Flag;
    weft_wave_regions(wave: Pointer, way: Pointer, ...regions: Filling): Flag;
    weft_wave_collapse(wave: Pointer, cell: number, pose: number, error: Pointer): Flag;
    weft_wave_undo(wave: Pointer): Flag;
    weft_wave_pin(wave: Pointer, cell: number, tiles: Pointer, error: Pointer): Flag;
    weft_wave_unpin(wave: Pointer, cell: number): void;
    weft_wave_redo(wave: Pointer, area: Pointer, error: Pointer): Flag;
    weft_wave_count(wave: Pointer, name: Pointer): bigint;
    weft_wave_conflict(wave: Pointer, error: Pointer): Pointer;
    weft_wave_blend(wave: Pointer, width: number, height: number, ...pixels: Filling): Flag;
    weft_wave_write(
        wave: Pointer,
        output: Pointer,
        name: Pointer,
        options: Pointer,
        error: Pointer,
    ): Flag;

    weft_endless_new(
        generator: Pointer,
        seed: bigint,
        options: Pointer,
        state: Pointer,
        error: Pointer,
    ): Pointer;
    weft_endless_free(world: Pointer): void;
    weft_endless_block_size(world: Pointer): number;
    weft_endless_cells(...args: [...Region, ...Filling]): Flag;
    weft_endless_tally(...args: [...Region, error: Pointer]): Pointer;
}
