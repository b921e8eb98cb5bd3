"""Follows docs/tutorial.md: makes each `diff` block's edits, and runs each `console` block.

Usage: test_tutorial.py RINGMASTER
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TUTORIAL = Path(__file__).resolve().parents[2] / "docs/tutorial.md"


def edit(path, changes):
    """A line is found by how it begins. With none to follow, a new one goes at the end."""
    lines = path.read_text().splitlines()
    at = len(lines)
    for change in changes:
        sign, text = change[0], change[1:]
        if sign == "+":
            lines.insert(at, text)
        else:
            at = next(i for i, line in enumerate(lines) if line.startswith(text))
        if sign == "-":
            del lines[at]
        else:
            at += 1
    path.write_text("\n".join(lines) + "\n")


def run(command, shown):
    """A command that is shown with no output must only succeed."""
    if command.startswith("cd "):
        os.chdir(command.removeprefix("cd "))
        return
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    printed = done.stdout + done.stderr
    is_right = printed.splitlines() == shown if shown else done.returncode == 0
    assert is_right, f"{command} printed:\n{printed}"


def parts(block, marker):
    return [part.splitlines() for part in re.split(f"^{re.escape(marker)}", block, flags=re.M)[1:]]


os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL.read_text(), re.M | re.S):
        for name, *changes in parts(block, "--- ") if kind == "diff" else []:
            edit(Path(name), changes)
        for command, *shown in parts(block, "$ ") if kind == "console" else []:
            run(command, shown)
    assert Path("baseline.yaml").exists(), "it never reached the last step"
