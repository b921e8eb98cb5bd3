"""A Ringmaster client on the stock protobuf package, written from docs/protocol.md.

The code that protoc generates from proto/ must be on the import path. It covers fights in which
the players stay to the end and nobody is stunned.
"""

import socket
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ringmaster.v1.encounter_pb2 import Cooldown, EnemyMemory, Open, PlayerMemory, Resume, Swing
from ringmaster.v1.error_pb2 import Error
from ringmaster.v1.frame_pb2 import REQUEST_KIND_ATTACK, Event, Frame, Player, Request, Spawn
from ringmaster.v1.orders_pb2 import ROLE_PURSUE, ROLE_RETURN, EnemyOrder, Orders, Ticket
from ringmaster.v1.ringmaster_pb2 import ClientMessage, Hello, ServerMessage

Point = complex  # A place on the ground plane, as x + yj.


class Refused(Exception):
    """The daemon refused a request, or skipped a part of one."""

    def __init__(self, error: Error) -> None:
        super().__init__(f"{error.field}: {error.message}")
        self.error = error


def varint(value: int) -> bytes:
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


class Link:
    """A connection with one request in flight at a time."""

    def __init__(self, host: str, port: int) -> None:
        self._socket = socket.create_connection((host, port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._stream = self._socket.makefile("rb")
        self._request_id = 0
        self.welcome = self.ask(hello=Hello(version=1))

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def ask(self, **body: Any) -> Any:
        """Sends one request, such as ping=Ping(), and returns the body of its reply."""
        self._request_id += 1
        data = ClientMessage(request_id=self._request_id, **body).SerializeToString()
        self._socket.sendall(varint(len(data)) + data)
        while True:
            reply = ServerMessage.FromString(self._read(self._read_varint()))
            kind = reply.WhichOneof("body")
            if kind == "error":
                raise Refused(reply.error)
            if kind is not None and reply.request_id == self._request_id:
                return getattr(reply, kind)

    def _read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if len(data) < size:
            raise ConnectionError("the daemon closed the connection")
        return data

    def _read_varint(self) -> int:
        value = shift = 0
        while True:
            byte = self._read(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
            shift += 7


@dataclass
class Enemy:
    spawn: Spawn
    request: Request
    order: EnemyOrder
    used_ticket: int = 0
    last_swing: Swing | None = None
    cooldowns: dict[str, int] = field(default_factory=dict)

    def goal(self, here: Point, target: Point) -> Point:
        """Where its order sends it."""
        order = self.order
        if order.role == ROLE_RETURN:
            return Point(order.x, order.y)
        if order.HasField("detour"):
            return target + Point(order.detour.x, order.detour.y)
        if order.ring > 0:
            return target + Point(order.x, order.y)
        return target if order.role == ROLE_PURSUE else here

    def may_swing(self, time_ms: int, gap: float) -> bool:
        ticket = self.order.ticket
        swinging = self.last_swing is not None and self.last_swing.ticket != 0
        ready = ticket.id != 0 and time_ms >= ticket.not_before_ms
        return bool(ready and not swinging and gap <= ticket.reach)


class Fight:
    """One encounter: the events for its next frame, its orders, and what resuming it takes."""

    def __init__(self, link: Link, encounter: int, players: list[Player]) -> None:
        self.encounter = encounter
        self.players = players
        self.enemies: dict[int, Enemy] = {}
        self.time_ms = 0
        self._memories = {player.id: PlayerMemory(id=player.id) for player in players}
        self._global_cooldowns: dict[int, dict[str, int]] = defaultdict(dict)
        self._actors: dict[int, tuple[Point, float]] = {}
        self._departed: list[str] = []
        self._last_ticket = 0
        self._open(link, None)

    def _open(self, link: Link, resume: Resume | None) -> None:
        opened = link.ask(open=Open(encounter=self.encounter, players=self.players, resume=resume))
        if opened.skipped:
            raise Refused(opened.skipped[0])
        self.link = link
        self._number = self._applied = 0
        self._events: list[Event] = []
        self._changed = set(self._actors)

    def advance(self, elapsed_ms: int) -> None:
        self.time_ms += elapsed_ms
        for memory in self._memories.values():
            if memory.HasField("order"):
                memory.grid_total += memory.order.grid_capacity * elapsed_ms
                memory.attack_total += memory.order.attack_capacity * elapsed_ms
                memory.counted_ms += elapsed_ms

    def place(self, actor: int, at: Point, health: float) -> None:
        before = self._actors.get(actor)
        if before != (at, health):
            self._actors[actor] = (at, health)
            self._changed.add(actor)
        if before is not None and actor in self._memories:
            self._memories[actor].damage_taken += max(0, before[1] - health)

    def spawn(self, enemy: int, kind: str, at: Point, health: float) -> None:
        """Adds an enemy that wants to attack whoever the stage manager chooses."""
        spawn = Spawn(id=enemy, type=kind, x=at.real, y=at.imag)
        request = Request(enemy=enemy, kind=REQUEST_KIND_ATTACK)
        self.enemies[enemy] = Enemy(spawn, request, EnemyOrder(id=enemy))
        self._events += [Event(spawn=spawn), Event(request=request)]
        self.place(enemy, at, health)

    def despawn(self, enemy: int) -> None:
        self._departed.append(self.enemies.pop(enemy).spawn.type)
        del self._actors[enemy]
        self._changed.discard(enemy)
        self._events.append(Event(remove={"id": enemy}))

    def hurt(self, enemy: int, player: int, amount: float) -> None:
        self._events.append(Event(damage={"enemy": enemy, "player": player, "amount": amount}))

    def start_swing(self, enemy_id: int) -> Ticket:
        """Uses up the enemy's ticket, and returns it."""
        enemy, now = self.enemies[enemy_id], self.time_ms
        ticket, target = Ticket(), enemy.order.target
        ticket.CopyFrom(enemy.order.ticket)
        enemy.order.ClearField("ticket")
        enemy.used_ticket = ticket.id
        enemy.last_swing = Swing(
            attack=ticket.attack, target=target, started_ms=now, ticket=ticket.id
        )
        enemy.cooldowns[ticket.attack] = now + ticket.cooldown_ms
        if ticket.global_cooldown_ms:
            self._global_cooldowns[target][ticket.attack] = now + ticket.global_cooldown_ms
        self._events.append(Event(attack_started={"enemy": enemy_id, "ticket": ticket.id}))
        return ticket

    def end_swing(self, enemy: int) -> None:
        swing = self.enemies[enemy].last_swing
        assert swing is not None
        self._events.append(Event(attack_ended={"enemy": enemy, "ticket": swing.ticket}))
        swing.ticket = 0

    def send_frame(self) -> Orders:
        """Sends the events. The game passes the reply to apply(), at once or some ticks later."""
        self._number += 1
        frame = Frame(
            encounter=self.encounter,
            number=self._number,
            time_ms=self.time_ms,
            orders_applied=self._applied,
            events=self._events,
        )
        for actor in sorted(self._changed):
            at, health = self._actors[actor]
            frame.ids.append(actor)
            frame.x.append(at.real)
            frame.y.append(at.imag)
            frame.health.append(health)
        orders = self.link.ask(frame=frame)
        self._events.clear()
        self._changed.clear()
        if orders.skipped:
            raise Refused(orders.skipped[0])
        return orders

    def apply(self, orders: Orders) -> None:
        for order in orders.enemies:
            self._last_ticket = max(self._last_ticket, order.ticket.id)
            enemy = self.enemies.get(order.id)
            if enemy is None:  # It despawned after that frame.
                continue
            enemy.order.CopyFrom(order)
            if order.ticket.id == enemy.used_ticket:
                enemy.order.ClearField("ticket")
        for order in orders.players:
            self._memories[order.id].order.CopyFrom(order)
        self._applied = orders.frame

    def resume(self, link: Link) -> None:
        """Carries on over a new link. Replies from the old one must no longer be applied."""
        resume = Resume(
            time_ms=self.time_ms,
            duration_ms=self.time_ms,
            last_ticket=self._last_ticket,
            departed="+".join(self._departed),
            players=self._memories.values(),
        )
        for memory in resume.players:
            memory.global_cooldowns.extend(self._running(self._global_cooldowns[memory.id]))
        resume.enemies.extend(
            EnemyMemory(
                spawn=enemy.spawn,
                request=enemy.request,
                order=enemy.order,
                last_swing=enemy.last_swing,
                cooldowns=self._running(enemy.cooldowns),
            )
            for enemy in self.enemies.values()
        )
        self._open(link, resume)

    def _running(self, ends: dict[str, int]) -> list[Cooldown]:
        return [Cooldown(attack=name, ends_ms=ms) for name, ms in ends.items() if ms > self.time_ms]

    def close(self, outcome: int, result_id: str) -> int:
        """Ends the fight, and returns a Recording."""
        self.send_frame()  # Close carries no events, so the last blows go first.
        request = {"encounter": self.encounter, "outcome": outcome, "result_id": result_id}
        return int(self.link.ask(close=request).status)
