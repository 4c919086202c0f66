// The engine is built twice: with relaxed SIMD, which is quicker, and for browsers that lack it.

// A module with one function, which gives a vector to i32x4.relaxed_trunc_f32x4_s.
const PROBE = Uint8Array.from(
  [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // The header.
    [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b], // A type: from v128 to v128.
    [3, 2, 1, 0], // A function of that type.
    [10, 9, 1, 7, 0, 0x20, 0, 0xfd, 0x81, 0x02, 0x0b], // Its code.
  ].flat(),
);

/** The file in this folder that this browser should run. */
export const BUILD = WebAssembly.validate(PROBE) ? "relaxed.wasm" : "engine.wasm";
