// Draws a scene with WebGL.
import type { Drawing } from "../weft/index.js";
import type { Look, Scene, View } from "./scene.js";
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./shaders.js";

const TEXTURES = ["state", "atlas", "blend", "tint"] as const;
type Texture = (typeof TEXTURES)[number];

function link(gl: WebGL2RenderingContext): WebGLProgram {
    const program = gl.createProgram();
    for (const [kind, source] of [
        [gl.VERTEX_SHADER, VERTEX_SHADER],
        [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ] as const) {
        const shader = gl.createShader(kind) as WebGLShader;
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
        throw new Error(`the shaders do not link: ${gl.getProgramInfoLog(program)}`);
    return program;
}

export class WebGlView implements View {
    readonly #gl: WebGL2RenderingContext;
    readonly #program: WebGLProgram;
    readonly #uniforms = new Map<string, WebGLUniformLocation | null>();
    #scene: Scene | undefined;
    #version = 0;

    constructor(gl: WebGL2RenderingContext) {
        this.#gl = gl;
        this.#program = link(gl);
        gl.useProgram(this.#program);
        for (const [unit, name] of TEXTURES.entries()) {
            this.#select(name);
            gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
            gl.uniform1i(this.#uniform(name), unit);
            const [shrunk, enlarged] =
                name === "atlas" ? [gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR] : [gl.NEAREST, gl.NEAREST];
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, shrunk);
            gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, enlarged);
        }
    }

    #uniform(name: string): WebGLUniformLocation | null {
        if (!this.#uniforms.has(name))
            this.#uniforms.set(name, this.#gl.getUniformLocation(this.#program, name));
        return this.#uniforms.get(name) ?? null;
    }

    #select(texture: Texture): void {
        this.#gl.activeTexture(this.#gl.TEXTURE0 + TEXTURES.indexOf(texture));
    }

    #send(texture: Texture, { width, height, data }: Drawing): void {
        const gl = this.#gl;
        this.#select(texture);
        gl.texImage2D(
            gl.TEXTURE_2D,
            0,
            gl.RGBA8,
            width,
            height,
            0,
            gl.RGBA,
            gl.UNSIGNED_BYTE,
            data,
        );
    }

    #sendBoard({ board: { atlas, size, tileSize } }: Scene): void {
        const gl = this.#gl;
        this.#send("atlas", atlas);
        gl.generateMipmap(gl.TEXTURE_2D);
        gl.uniform2f(this.#uniform("cells"), size[0], size[1]);
        gl.uniform2f(this.#uniform("tileSize"), tileSize[0], tileSize[1]);
    }

    #sendCells({ board, state, blend, tint }: Scene): void {
        const gl = this.#gl;
        const [width, height] = board.size;
        this.#send("blend", blend);
        this.#send("tint", tint);
        this.#select("state");
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, state);
    }

    draw(scene: Scene, look: Look, seconds: number): void {
        const gl = this.#gl;
        if (scene !== this.#scene) this.#sendBoard(scene);
        if (scene !== this.#scene || scene.version !== this.#version) this.#sendCells(scene);
        [this.#scene, this.#version] = [scene, scene.version];
        const { width, height } = gl.canvas;
        const [columns, rows] = scene.board.size;
        gl.viewport(0, 0, width, height);
        gl.uniform2f(this.#uniform("cellPixels"), width / columns, height / rows);
        gl.uniform1f(this.#uniform("seconds"), seconds);
        gl.uniform1f(this.#uniform("shimmerSeconds"), look.still ? 0 : seconds);
        gl.uniform1f(this.#uniform("grid"), Number(look.grid));
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
}
