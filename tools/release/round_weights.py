#!/usr/bin/env python3
"""MODEL OUT: writes a model's weights with 8 significant bits each, for `ninuki import-model`.

They then compress to half of the size, and every visitor of the site downloads the shipped models.
"""

import json
import sys
from array import array
from pathlib import Path


def main() -> None:
    model, out = map(Path, sys.argv[1:])
    whole = model.read_bytes()
    start = 8 + int.from_bytes(whole[:8], "little")
    tensors = json.loads(whole[8:start])
    del tensors["__metadata__"]
    header = json.dumps(tensors).encode()
    rounded = array("I", ((bits + 0x8000) & 0xFFFF0000 for bits in array("I", whole[start:])))
    out.write_bytes(len(header).to_bytes(8, "little") + header + rounded.tobytes())


if __name__ == "__main__":
    main()
