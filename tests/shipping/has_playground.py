#!/usr/bin/python3
"""Usage: has_playground.py LOG. Fails unless that daemon's console serves the playground's SDK."""
import re
import sys
from http.client import HTTPConnection
from pathlib import Path

log = Path(sys.argv[1]).read_text()
port = re.search(r"console on \S*127\.0\.0\.1:(\d+)", log)
if not port:
    sys.exit(f"no console in: {log}")
console = HTTPConnection("127.0.0.1", int(port[1]), timeout=120)
console.request("GET", "/sdk/ringmaster.wasm")
if not console.getresponse().read().startswith(b"\0asm"):
    sys.exit("the daemon has no playground")
