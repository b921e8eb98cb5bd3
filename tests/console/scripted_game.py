"""A game that sends just the messages it is told to, where the arena would decide for itself."""

import socket
import struct


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def fields(*pairs):
    """A protobuf message, from field numbers and values. Bytes are a nested message or a list."""
    message = b""
    for number, value in pairs:
        if isinstance(value, int):
            message += varint(number << 3) + varint(value)
        elif isinstance(value, float):
            message += varint(number << 3 | 5) + struct.pack("<f", value)
        else:
            data = value.encode() if isinstance(value, str) else value
            message += varint(number << 3 | 2) + varint(len(data)) + data
    return message


def player(id, name="", health=20.0, skill=None):
    standing = [] if skill is None else [(7, varint(3 << 3 | 1) + struct.pack("<d", skill))]
    return fields((1, id), (2, name), (3, health), *standing)


def spawn(id, type, x=3.0, y=0.0):
    return fields((2, fields((1, id), (2, type), (3, x), (4, y))))


def remove(id):
    return fields((3, fields((1, id))))


def attack_request(enemy):
    return fields((4, fields((1, enemy), (2, 1))))


def take_turn(enemy):
    return fields((13, fields((1, enemy))))


class Game:
    def __init__(self, server):
        host, port = server.split(":")
        self.socket = socket.create_connection((host, int(port)))
        self.replies = self.socket.makefile("rb")
        self.frames = {}
        self.call(2, fields((1, 1)))

    def call(self, kind, body):
        message = fields((kind, body))
        self.socket.sendall(varint(len(message)) + message)
        size = shift = 0
        while (byte := self.replies.read(1)[0]) & 128:
            size, shift = size | (byte & 127) << shift, shift + 7
        return self.replies.read(size | byte << shift)

    def open(
        self, id, *players, stage="", target=None, resume=None, resumed_capacity=None, turns_on=None
    ):
        """`resume` is the game's time and the fight's duration, and `turns_on` a map's name."""
        body = fields((1, id), *((2, each) for each in players), (3, stage), (10, 1))
        if target:
            body += varint(11 << 3 | 1) + struct.pack("<d", target)
        if resume:
            known = fields((1, resume[0]), (2, resume[1]))
            if resumed_capacity:  # of player 1
                order = fields(*zip([2, 3], resumed_capacity))
                known += fields((5, fields((1, 1), (3, order))))
            body += fields((5, known))
        if turns_on:
            body += fields((7, fields((1, turns_on))), (9, 1))
        self.frames[id] = 0
        return self.call(4, body)

    def step(self, id, time_ms, *events, actors=()):
        """Each of the actors is an id, x, y and health."""
        last = self.frames[id]
        self.frames[id] += 1
        body = fields((1, id), (2, last + 1), (3, time_ms), (4, last), *((11, e) for e in events))
        if actors:
            ids, *columns = zip(*actors)
            packed = [struct.pack(f"<{len(ids)}f", *column) for column in columns]
            body += fields((5, b"".join(map(varint, ids))), *zip([6, 7, 10], packed))
        return self.call(5, body)

    def abandon(self, id):
        return self.call(6, fields((1, id), (2, 3)))

    def close(self):
        self.replies.close()
        self.socket.close()
