#!/usr/bin/env python3
"""Print the seconds and peak MiB of each command and output, from 16 to 65,536 nodes.

    cargo build --release && benches/scale.py [PATH_TO_FNN]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Nodes, and a sparse request with enough switches that covering is no struggle.
SIZES: dict[int, str] = {
    16: "--nics 3 --ports 8 --switches 6 --require=torus:4x4",
    256: "--nics 3 --ports 24 --switches 32 --require=torus:8x8x4",
    4096: "--nics 3 --ports 48 --switches 256 --require=torus:16x16x16",
    65536: "--nics 3 --ports 48 --switches 4096 --require=torus:64x32x32",
}
EMITS = "wiring cables checklist tables shopping diagram grid pairs racks faceplates labels"
EMITS += " labels-svg labels-csv report netbox dot kit"


def commands(nodes: int, request: str) -> dict[str, str]:
    pattern = request.split()[-1]
    first = f"n{0:0{len(str(nodes - 1))}}"
    return {
        "design --no-tune": f"design {request} --no-tune --emit wiring -o d",
        "design": f"design {request} --emit wiring -o tuned",
        "design --from, dead port": f"design --from d --dead sw{0:0{len(request.split()[5])}}:1"
        " --no-tune --emit wiring -o changed",
        "verify design.json": "verify d",
        "verify wiring.txt": f"verify d/wiring.txt {pattern}",
        "verify --against": "verify d/wiring.txt --against d",
        **{f"--emit {name}": f"export d --emit {name}" for name in EMITS.split()},
        "--emit network": "export d --emit network",
        "--emit network --node": f"export d --emit network --node {first}",
        "labels --kind switches": "labels d --kind switches -o labels.pdf",
        "explore": f"explore --nodes {nodes} --example-prices {pattern}",
    }


def measure(fnn: Path, arguments: str, folder: str) -> str:
    began = time.monotonic()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([fnn, *arguments.split()], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    figures = f"{time.monotonic() - began:.2f} / {usage.ru_maxrss >> 10}"
    return {0: figures, 1: f"{figures}, exit 1"}.get(child.returncode, "refused")


def main() -> None:
    fnn = Path(sys.argv[1] if len(sys.argv) > 1 else "target/release/fnn").resolve()
    rows: dict[str, list[str]] = {}
    for nodes, request in SIZES.items():
        with tempfile.TemporaryDirectory() as folder:
            for title, arguments in commands(nodes, request).items():
                rows.setdefault(title, []).append(measure(fnn, arguments, folder))
    print("| command | " + " | ".join(f"{nodes:,}" for nodes in SIZES) + " |")
    print("|---" * (len(SIZES) + 1) + "|")
    for title, cells in rows.items():
        print(f"| `{title}` | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
