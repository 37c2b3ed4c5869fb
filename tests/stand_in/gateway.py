"""The websocket: identify, heartbeats, events and resuming."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.stand_in import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11


@dataclass
class Session:
    shard: list[int]
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    events: list[dict] = field(default_factory=list)
    resumes: int = 0

    async def dispatch(self, name, data):
        """An event that finds the line down is sent when the bot resumes."""
        event = {"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data}
        self.events.append(event)
        with suppress(ConnectionError):
            await self.socket.send_json(event)

    async def invalidate(self):
        """The bot must start a new session, and hear of every server again."""
        await self.socket.send_json({"op": INVALID_SESSION, "d": False})


class Gateway:
    def __init__(self):
        self.sessions = []
        self.guilds = (1,)
        """The servers that the next bot to identify is in. Any other has only its commands."""
        self.is_down = False
        self.close_code = None
        """Set to turn away whoever identifies."""

    async def handle(self, request):
        if self.is_down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is web.WSMsgType.TEXT:
                await self._receive(request, socket, frame.json())
        return socket

    async def _receive(self, request, socket, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY and self.close_code:
            await socket.close(code=self.close_code)
        elif op == IDENTIFY:
            session = Session(data.get("shard", [0, 1]), socket, request.transport)
            here = f"ws://{request.host}{request.path}"
            ready = payloads.ready(str(len(self.sessions)), session.shard, here, self.guilds)
            self.sessions.append(session)
            await session.dispatch("READY", ready)
            for guild in self.guilds:
                await session.dispatch("GUILD_CREATE", payloads.guild(guild))
        elif op == RESUME:
            session = self.sessions[int(data["session_id"])]
            session.socket, session.transport = socket, request.transport
            session.resumes += 1
            for event in session.events[data["seq"] :]:
                await socket.send_json(event)
            await session.dispatch("RESUMED", {})
