"""What Discord holds, and what people can do to it."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field

from tests.wire.gateway import Gateway
from tests.wire.limits import ACKNOWLEDGE_WITHIN, Bucket

TOKEN = "MTAwMQ.loopback.not-a-real-token"
BOT_ID = 1001
EPHEMERAL = 64
EVERYTHING = str((1 << 51) - 1)
TEXT_CHANNEL = 0
ENTRY_POINT = 4
_EPOCH = 1_420_070_400_000
_STAMP = "2024-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def form_data(custom_id: str, typed: dict) -> dict:
    """A form's answer, as Discord sends it."""
    fields = ({"type": 4, "custom_id": name, "value": value} for name, value in typed.items())
    return {"custom_id": custom_id, "components": [{"type": 18, "component": f} for f in fields]}


def user_json(user_id: int) -> dict:
    name = "Euchre" if user_id == BOT_ID else f"player{user_id}"
    user = {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}
    return user | {"bot": user_id == BOT_ID}


def member_json(user_id: int) -> dict:
    return {"user": user_json(user_id), "roles": [], "joined_at": _STAMP, "flags": 0}


@dataclass(eq=False)
class Channel:
    id: int
    guild_id: int
    kind: int = TEXT_CHANNEL
    parent_id: int | None = None
    name: str = "euchre"
    archived: bool = False
    #: False for a private thread that the bot has not been added to.
    has_bot: bool = True
    #: Of a private thread: whom the bot has added, and whether its members may add others.
    members: set[int] = field(default_factory=set)
    invitable: bool = True
    #: The bot's public messages, oldest first.
    messages: dict[int, "Message"] = field(default_factory=dict)
    #: Each person's newest private message that has buttons.
    panels: dict[int, "Message"] = field(default_factory=dict)
    nonces: dict[str, "Message"] = field(default_factory=dict)
    buckets: dict[str, Bucket] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    #: When each public message was sent or edited.
    writes: list[float] = field(default_factory=list)
    #: Whose panel has yet to follow another's move, since when, and how long each took.
    behind: dict[int, float] = field(default_factory=dict)
    lags: list[float] = field(default_factory=list)

    def json(self) -> dict:
        data = {"id": str(self.id), "guild_id": str(self.guild_id), "type": self.kind}
        data |= {"name": self.name, "position": 0, "permission_overwrites": []}
        if self.parent_id:
            metadata = {"archived": self.archived, "auto_archive_duration": 60}
            metadata["archive_timestamp"] = _STAMP
            data |= {"parent_id": str(self.parent_id), "owner_id": str(BOT_ID)}
            data |= {"thread_metadata": metadata, "message_count": 0, "member_count": 0}
        return data


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    #: The one person who sees it, if it is private.
    viewer: int | None = None
    author: int = BOT_ID
    deleted: bool = False
    #: Its viewer has put it away. The bot is not told, and its edits still succeed.
    dismissed: bool = False
    flags: int = 0
    content: str = ""
    components: list[dict] = field(default_factory=list)
    #: The components, flattened.
    parts: list[dict] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([self.content, *(p["content"] for p in self.parts if "content" in p)])

    def buttons(self, prefix: str = "") -> list[str]:
        """The ids of those that can be pressed."""
        ids = (p["custom_id"] for p in self.parts if "custom_id" in p and not p.get("disabled"))
        return [each for each in ids if each.startswith(prefix)]

    def labelled(self, label: str) -> str | None:
        return next((p["custom_id"] for p in self.parts if p.get("label") == label), None)

    def json(self) -> dict:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "guild_id": str(self.channel.guild_id),
            "author": user_json(self.author),
            "type": 0,
            "flags": self.flags,
            "content": self.content,
            "components": self.components,
            "timestamp": _STAMP,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
        }


@dataclass(eq=False)
class Interaction:
    id: int
    token: str
    channel: Channel
    user: int
    clicked: Message | None
    sent_at: float = field(default_factory=time.monotonic)
    #: Seconds until it was acknowledged, if that was in time.
    took: float | None = None
    #: The message that its acknowledgement made or edited.
    original: Message | None = None
    #: That message as it was then, and the newest follow-up.
    answer: Message | None = None
    followup: Message | None = None
    bucket: Bucket | None = None
    dead: bool = False
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    def acknowledge(self) -> None:
        self.took = time.monotonic() - self.sent_at
        self._answered.set()

    async def answered(self) -> bool:
        try:
            async with asyncio.timeout(self.sent_at + ACKNOWLEDGE_WITHIN - time.monotonic()):
                await self._answered.wait()
        except TimeoutError:
            pass
        return self.took is not None


class World:
    def __init__(self) -> None:
        self.url = ""
        self.gateway = Gateway(TOKEN, self._greet)
        self.channels: dict[int, Channel] = {}
        self.interactions: dict[str, Interaction] = {}
        #: Servers that added the application without the `bot` scope.
        self.commands_only: set[int] = set()
        self.commands: list[dict] = []
        self.emojis: dict[str, dict] = {}
        self.events: dict[str, dict] = {}
        #: Posts and edits without `allowed_mentions`, whose every mention Discord would act on.
        self.unguarded: list[str] = []
        #: Answers whose upload had to arrive within an interaction's 3 seconds.
        self.uploads_in_callbacks = 0
        #: Whether adding someone to a thread that is not invitable takes Manage Threads.
        self.closed_threads_refuse_the_bot = False
        #: How many times the gateway delivers each interaction.
        self.deliveries = 1
        self._last_id = 0

    def new_id(self) -> int:
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - _EPOCH) << 22)
        return self._last_id

    def add_channel(self, guild: int = 1) -> Channel:
        """Servers are numbered from 1. Add their channels before the bot connects."""
        channel = Channel(self.new_id(), guild << 22)
        self.channels[channel.id] = channel
        return channel

    def add_emoji(self, name: str) -> dict:
        emoji = {"id": str(self.new_id()), "name": name}
        self.emojis[emoji["id"]] = emoji
        return emoji

    def enable_activities(self) -> None:
        launch = {"name": "launch", "description": "Launch", "type": ENTRY_POINT, "handler": 2}
        self.commands.append(launch | {"id": str(self.new_id()), "version": "1"})

    def admits_bot(self, channel: Channel) -> bool:
        return channel.has_bot and channel.guild_id not in self.commands_only

    def dismiss(self, message: Message) -> None:
        message.dismissed = True
        if message.channel.panels.get(message.viewer) is message:
            del message.channel.panels[message.viewer]

    def emit(self, channel: Channel, event: str, data: dict) -> None:
        self.gateway.dispatch(channel.guild_id, event, data)

    def _greet(self, shard: int) -> list[tuple[str, dict]]:
        guilds: dict[int, dict] = {}
        for channel in self.channels.values():
            known = self.admits_bot(channel) and not channel.archived
            if known and self.gateway.shard_of(channel.guild_id) == shard:
                guild = guilds.setdefault(channel.guild_id, guild_json(channel.guild_id))
                guild["threads" if channel.parent_id else "channels"].append(channel.json())
        ready = {
            "v": 10,
            "user": user_json(BOT_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "application": {"id": str(BOT_ID), "flags": 0},
            "resume_gateway_url": self.url.replace("http", "ws"),
            "shard": [shard, self.gateway.shards],
        }
        return [("READY", ready), *(("GUILD_CREATE", guild) for guild in guilds.values())]

    def chat(self, channel: Channel, user: int) -> None:
        """Without the Message Content intent, a line of text and a photo arrive equally empty."""
        self.emit(channel, "MESSAGE_CREATE", Message(self.new_id(), channel, author=user).json())

    def delete(self, message: Message) -> None:
        channel = message.channel
        message.deleted = True
        if message.viewer is not None:
            if channel.panels.get(message.viewer) is message:
                del channel.panels[message.viewer]
            return
        del channel.messages[message.id]
        ids = {"id": message.id, "channel_id": channel.id, "guild_id": channel.guild_id}
        self.emit(channel, "MESSAGE_DELETE", {key: str(value) for key, value in ids.items()})

    def slash(self, channel: Channel, user: int, command: str, **options: object) -> Interaction:
        name, *subcommand = command.split()
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        return self._interact(channel, user, 2, data, None)

    def click(self, message: Message, user: int, custom_id: str) -> Interaction:
        data, channel = {"custom_id": custom_id, "component_type": 2}, message.channel
        if custom_id.startswith("m:"):
            channel.behind = dict.fromkeys(channel.panels, time.monotonic()) | channel.behind
        return self._interact(channel, user, 3, data, message)

    def submit(self, message: Message, user: int, custom_id: str, typed: dict) -> Interaction:
        """A form that was opened from that message."""
        return self._interact(message.channel, user, 5, form_data(custom_id, typed), message)

    def _interact(
        self, channel: Channel, user: int, kind: int, data: dict, clicked: Message | None
    ) -> Interaction:
        token = f"aW50ZXJhY3Rpb246{secrets.token_urlsafe(120)}"
        made = self.interactions[token] = Interaction(self.new_id(), token, channel, user, clicked)
        event = {
            "id": str(made.id),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "guild_id": str(channel.guild_id),
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": member_json(user) | {"permissions": EVERYTHING},
            "app_permissions": EVERYTHING,
            "attachment_size_limit": 10 << 20,
            "context": 0,
            "locale": "en-US",
        }
        if clicked:
            event["message"] = clicked.json()
        for _ in range(self.deliveries):
            self.emit(channel, "INTERACTION_CREATE", event)
        return made


def guild_json(guild_id: int) -> dict:
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": EVERYTHING}
    return {
        "id": str(guild_id),
        "name": "Card club",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone],
        "members": [member_json(BOT_ID)],
        "channels": [],
        "threads": [],
    }
