"""Holds the public surface to surface.txt. A line may be added there, but never changed or removed.

Usage: surface.py RINGMASTERD RINGMASTER PROTOC LIBRARY...
"""

import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from api import read_api
from google.protobuf.descriptor_pb2 import FileDescriptorSet

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DAEMON, TOOL, PROTOC, *LIBRARIES = sys.argv[1:]


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols():
    for library in LIBRARIES:
        for name in output_of("nm", "-Dj", "--defined-only", library).split():
            if not name.startswith("__"):  # a sanitizer's
                yield f"symbol {Path(library).name.split('.')[0]} {name}"


def declarations():
    """A struct's members and an enum's values by position, since that is what programs rely on."""
    api = read_api()
    for struct in api.structs.values():
        for position, text in enumerate(dict.fromkeys(f.declaration for f in struct.fields)):
            yield f"struct {struct.name} {position:02} {text}"
    for enum in api.enums.values():
        for value in enum.values:
            yield f"enum {enum.name} {value.value:02} {value.name}"
    for function in api.functions.values():
        yield f"function {function.declaration}"


def schema(scratch):
    files = sorted(map(str, ROOT.glob("proto/ringmaster/v1/*.proto")))
    output_of(PROTOC, f"-I{ROOT / 'proto'}", f"-o{scratch / 'schema'}", *files)
    for file in FileDescriptorSet.FromString((scratch / "schema").read_bytes()).file:
        for enum in file.enum_type:
            for value in enum.value:
                yield f"wire {enum.name} {value.number:02} {value.name}"
        for message in file.message_type:
            for field in message.field:
                kind = field.type_name.split(".")[-1] or field.Type.Name(field.type)[5:].lower()
                if field.label == field.LABEL_REPEATED:
                    kind = f"repeated {kind}"
                if field.HasField("oneof_index"):
                    kind = f"{message.oneof_decl[field.oneof_index].name}: {kind}"
                yield f"wire {message.name} {field.number:02} {kind} {field.name}"


def flags():
    commands = re.findall(r"^  ([a-z-]+) ", output_of(TOOL, "--help"), flags=re.M)
    for command in [[DAEMON]] + [[TOOL, name] for name in commands]:
        title = " ".join([Path(command[0]).name, *command[1:]])
        yield f"command {title}"
        for flag in re.findall(r"^ +(--[a-z-]+)", output_of(*command, "--help"), flags=re.M):
            yield f"command {title} {flag}"


def rulebook_keys():
    formats = ROOT / "server/formats"
    parts = {source: source.stem.split("_")[1] for source in formats.rglob("rulebook_*.c")}
    parts[formats / "levels/selection.c"] = "maps"
    for source, part in parts.items():
        for key in re.findall(r'\b[A-Z_]+\(\s*"(\$?[a-z_]+)"', source.read_text()):
            yield f"rulebook {part} {key}"


def views_and_metrics(scratch):
    store = scratch / "store.db"
    command = [DAEMON, "--listen", "127.0.0.1:0", "--store", store]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as daemon:
        try:
            address = next(line for line in daemon.stderr if "listening on" in line).split()[-1]
            for line in output_of(TOOL, "status", "--server", address).splitlines()[1:]:
                yield f"metric {line.split()[0]}"
        finally:
            daemon.terminate()
    with closing(sqlite3.connect(store)) as database:
        for view, position, column in database.execute(
            "SELECT v.name, c.cid, c.name FROM sqlite_schema v, pragma_table_info(v.name) c"
            " WHERE v.type = 'view'"
        ):
            yield f"view {view} {position:02} {column}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        found = {*symbols(), *declarations(), *schema(scratch), *flags(), *rulebook_keys()}
        found.update(views_and_metrics(scratch))
    promised = set((HERE / "surface.txt").read_text().splitlines())
    for title, lines in [
        ("Released programs rely on these, so bring them back:", promised - found),
        ("These are new. If they are meant to last, add them to surface.txt:", found - promised),
    ]:
        if lines:
            print(title, *sorted(lines), sep="\n")
    return found != promised


sys.exit(main())
