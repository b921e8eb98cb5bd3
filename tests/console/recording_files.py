"""Reads and rewrites recordings with the stock protobuf package, not with the daemon's code."""

import ctypes
import importlib
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

MAGIC = b"RMREC\r\n\x1a"
PROTO = Path(__file__).parents[2] / "proto"

with tempfile.TemporaryDirectory() as generated:
    subprocess.run(
        ["protoc", "-I", PROTO, f"--python_out={generated}", *PROTO.rglob("*.proto")], check=True
    )
    sys.path.insert(0, generated)
    Record = importlib.import_module("ringmaster.v1.recording_pb2").Record
    messages = importlib.import_module("ringmaster.v1.ringmaster_pb2")
    ROLE_ATTACK = importlib.import_module("ringmaster.v1.orders_pb2").ROLE_ATTACK
    sys.path.remove(generated)

XXHASH = ctypes.CDLL("libxxhash.so.0")

# An enemy, its attack or RIGHT, and when that began and ended.
Span = tuple[int, str, int, int]
RIGHT = "the right"


def check_of(data: bytes) -> bytes:
    return struct.pack(">i", XXHASH.XXH32(data, ctypes.c_size_t(len(data)), 0))


def packed(records: Iterable[Any]) -> bytes:
    """Without the magic."""
    parts = []
    for record in records:
        body = record.SerializeToString()
        header = struct.pack(">I", len(body)) + check_of(body)
        parts += [header, check_of(header), body]
    return b"".join(parts)


def records_of(file: bytes) -> Iterator[Any]:
    end = len(MAGIC)
    while end < len(file):
        start = end + 12
        end = start + struct.unpack_from(">I", file, end)[0]
        yield Record.FromString(file[start:end])


def without_length(data: bytes) -> bytes:
    start = 1 + next(at for at, byte in enumerate(data) if byte < 0x80)
    return data[start:]


def frames_of(file: bytes) -> Iterator[tuple[Any, Any]]:
    """Each Frame, with its Orders."""
    for record in records_of(file):
        if record.HasField("exchange"):
            request = messages.ClientMessage.FromString(without_length(record.exchange.request))
            reply = messages.ServerMessage.FromString(without_length(record.exchange.reply))
            if request.HasField("frame"):
                yield request.frame, reply.orders


def spans_until(frames: Iterable[tuple[Any, Any]]) -> list[Span]:
    """The swings and rights of a fight in which nobody is stunned, killed or removed."""
    spans: list[Span] = []
    attacks: dict[tuple[int, int], str] = {}
    swings: dict[int, tuple[str, int]] = {}
    rights: dict[int, tuple[str, int]] = {}
    now = 0

    def end(going_on: dict[int, tuple[str, int]], enemy: int) -> None:
        if enemy in going_on:
            spans.append((enemy, *going_on.pop(enemy), now))

    for frame, orders in frames:
        now = frame.time_ms
        for event in frame.events:
            if event.HasField("attack_ended"):
                end(swings, event.attack_ended.enemy)
            elif event.HasField("attack_started"):
                start = event.attack_started
                end(swings, start.enemy)
                swings[start.enemy] = (attacks[start.enemy, start.ticket], start.time_ms or now)
        for order in orders.enemies:
            attacks[order.id, order.ticket.id] = order.ticket.attack
            right = (RIGHT, order.since_ms) if order.role == ROLE_ATTACK else None
            if right != rights.get(order.id):
                end(rights, order.id)
            if right:
                rights[order.id] = right
    for going_on in (swings, rights):
        for enemy in list(going_on):
            end(going_on, enemy)
    return spans
