// What Emscripten makes of web/worker/exports.cc. Only the static site has it.

export interface Engine {
  HEAPU8: Uint8Array;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _make_fitting(): number;
  _call_route(fitting: number, route: number, request: number, file: number, size: number): void;
}

export default function start(hooks: {
  locateFile(): string;
  onLine(line: string): void;
  shouldStop(): boolean;
}): Promise<Engine>;
