// The shaders that draw a scene: one triangle, whose every pixel looks up its cell.
import { FADE_SECONDS, FLASH_SECONDS } from "./scene.js";

export const VERTEX_SHADER = `#version 300 es
uniform vec2 cells;
out vec2 place; // in cells, from the north-west

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    place = corner * cells;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}`;

export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp sampler2D state;
uniform sampler2D atlas, blend, tint;
uniform vec2 cells, tileSize, cellPixels;
uniform float seconds, shimmerSeconds, grid;
in vec2 place;
out vec4 color;

const vec3 NIGHT = vec3(0.07, 0.08, 0.13);
const vec3 SPARK = vec3(0.62, 0.72, 1.0);
const vec3 AMBER = vec3(1.0, 0.68, 0.2);

float random(vec2 at) {
    uvec2 mixed = uvec2(at) * uvec2(1597334673u, 3812015801u);
    uint bits = (mixed.x ^ mixed.y) * 1597334673u;
    return float((bits ^ bits >> 15) * 2246822519u >> 8) / 16777216.0;
}

// Enlarged pixel art stays crisp, with one screen pixel of blending at each of its edges.
vec3 tileColor(float pose, vec2 within) {
    vec2 atlasSize = vec2(textureSize(atlas, 0));
    int columns = int(atlasSize.x / tileSize.x + 0.5);
    vec2 corner = vec2(int(pose) % columns, int(pose) / columns) * tileSize;
    vec2 zoom = cellPixels / tileSize, texel = within * tileSize, edge = floor(texel + 0.5);
    texel = edge + clamp((texel - edge) * max(zoom, 1.0), -0.5, 0.5);
    float level = max(floor(-log2(zoom.x)), 0.0), inset = 0.5 * exp2(level);
    vec4 art = textureLod(atlas, (corner + clamp(texel, vec2(inset), tileSize - inset)) / atlasSize, level);
    return mix(NIGHT, art.rgb, art.a);
}

vec3 waveColor(float entropy, float age, vec2 within) {
    vec4 candidates = textureLod(blend, place / cells, 0.0);
    vec3 base = mix(NIGHT, candidates.rgb, candidates.a * mix(0.85, 0.36, entropy));
    float grains = clamp(floor(cellPixels.x / 5.0), 1.0, 8.0);
    float grain = random(floor(place) * 8.0 + floor(within * grains));
    float twinkle = abs(fract(grain * 61.0 + shimmerSeconds * (0.25 + 0.5 * grain)) * 2.0 - 1.0);
    float crest = age < 0.0 ? 0.0 : max(1.0 - age / ${FLASH_SECONDS / 2}, 0.0);
    return base + SPARK * (0.2 * entropy * twinkle * twinkle * twinkle + 0.4 * crest * crest);
}

void main() {
    ivec2 cell = ivec2(place);
    vec2 within = fract(place);
    vec4 now = texelFetch(state, cell, 0);
    float pose = now.x, entropy = max(now.y, 0.0), age = seconds - now.z;
    float settled = pose < 0.0 ? 0.0 : smoothstep(0.0, ${FADE_SECONDS}, age);

    vec3 shown = vec3(0.0);
    if (settled < 1.0) shown += (1.0 - settled) * waveColor(entropy, age, within);
    if (settled > 0.0) shown += settled * tileColor(pose, within);

    vec4 over = texelFetch(tint, cell, 0);
    shown = mix(shown, over.rgb, over.a);
    shown = mix(shown, AMBER, 0.8 * clamp(1.0 - (seconds - now.w) / ${FLASH_SECONDS}, 0.0, 1.0));
    vec2 pixel = floor(place * cellPixels);
    bool startsCell = floor((pixel + 0.5) / cellPixels) != floor((pixel - 0.5) / cellPixels);
    float line = startsCell ? grid : 0.0;
    color = vec4(mix(shown, vec3(0.0), 0.4 * line), 1.0);
}`;
