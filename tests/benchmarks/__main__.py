"""Speed beside the peers, measured side by side. Usage: python -m tests.benchmarks [PART ...]"""

import contextlib
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("engine", "judging", "brackets", "network", "sizes")

if not os.environ.get("COMPETE_SHARED"):
    sys.exit("The benchmarks need the real data: set COMPETE_SHARED (see docs/architecture.md).")
shared = Path(os.environ["COMPETE_SHARED"]).resolve()
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}", flush=True)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        import_module(f"tests.benchmarks.{part}").run(shared / "data", Path(folder))
