"""Print every figure as a Markdown table: `python -m benchmarks [part ...]`."""

import sys
from importlib import import_module

PARTS = [
    "engine",
    "models",
    "layers",
    "page",
    "tools",
    "better_lines",
    "features",
    "commands",
    "files",
    "uploads",
    "classroom",
    "site",
]

print("| What | Measured | Goal |\n|---|---|---|")
for part in sys.argv[1:] or PARTS:
    import_module(f"benchmarks.{part}").main()
