"""The REST routes that the bot uses. A handler gets the body and the path's parts."""

import time
from copy import copy

from tests.wire.limits import ACKNOWLEDGE_WITHIN, TOKEN_LASTS, ApiError, check_message, walk
from tests.wire.world import (
    BOT_ID,
    ENTRY_POINT,
    EPHEMERAL,
    EVERYTHING,
    Channel,
    Interaction,
    Message,
    World,
    guild_json,
    member_json,
    user_json,
)

NEW_MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
PRIVATE_THREAD = 12
EXTERNAL, GUILD_ONLY = 3, 2

#: Each route's name, by its method and path.
ROUTES = {
    "POST /interactions/*/*/callback": "callback",
    "PATCH /webhooks/*/*/messages/@original": "edit_reply",
    "DELETE /webhooks/*/*/messages/@original": "delete_reply",
    "POST /webhooks/*/*": "follow_up",
    "POST /channels/*/messages": "send",
    "PATCH /channels/*/messages/*": "edit",
    "DELETE /channels/*/messages/*": "delete",
    "POST /channels/*/threads": "open_thread",
    "PUT /channels/*/thread-members/*": "add_thread_member",
    "DELETE /channels/*/thread-members/*": "remove_thread_member",
    "GET /channels/*": "get_channel",
    "PATCH /channels/*": "edit_channel",
    "DELETE /channels/*": "delete_channel",
    "GET /guilds/*/members/*": "member",
    "GET /guilds/*/scheduled-events": "events",
    "POST /guilds/*/scheduled-events": "add_event",
    "PATCH /guilds/*/scheduled-events/*": "edit_event",
    "DELETE /guilds/*/scheduled-events/*": "delete_event",
    "GET /users/@me": "me",
    "GET /users/@me/guilds": "guilds",
    "GET /guilds/*": "guild",
    "GET /guilds/*/channels": "guild_channels",
    "GET /oauth2/applications/@me": "application",
    "PATCH /applications/@me": "edit_application",
    "GET /gateway/bot": "gateway",
    "GET /applications/*/commands": "commands",
    "PUT /applications/*/commands": "sync",
    "GET /applications/*/emojis": "emojis",
    "POST /applications/*/emojis": "add_emoji",
    "DELETE /applications/*/emojis/*": "delete_emoji",
}
#: Made with an interaction's token.
BY_TOKEN = {"callback", "edit_reply", "delete_reply", "follow_up"}
IN_CHANNEL = {name for route, name in ROUTES.items() if "/channels/" in route}


class Rest:
    def __init__(self, world: World) -> None:
        self._world = world
        install = {"scopes": ["applications.commands", "bot"], "permissions": EVERYTHING}
        #: The application, as its host has set it up.
        self.about = {
            **{"id": str(BOT_ID), "name": "Euchre", "description": "Cards", "icon": "0f"},
            **{"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0},
            "owner": user_json(1),
            "integration_types_config": {"0": {"oauth2_install_params": install}},
        }

    def new_application(self) -> None:
        install = {
            "oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}
        }
        contexts = {"0": install, "1": install}
        self.about |= {"description": "", "icon": None, "integration_types_config": contexts}

    def channel(self, channel_id: str) -> Channel:
        if channel := self._world.channels.get(int(channel_id)):
            if not self._world.admits_bot(channel):
                raise ApiError(403, 50001, "Missing Access")
            return channel
        raise ApiError(404, 10003, "Unknown Channel")

    def interaction(self, token: str) -> Interaction:
        found = self._world.interactions.get(token)
        if found is None or found.took is None or found.dead:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() - found.sent_at > TOKEN_LASTS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return found

    def _message(self, channel_id: str, message_id: str) -> Message:
        if message := self.channel(channel_id).messages.get(int(message_id)):
            return message
        raise ApiError(404, 10008, "Unknown Message")

    def _write(self, message: Message, body: dict, event: str = "MESSAGE_UPDATE") -> Message:
        if message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        if "components" in body:
            parts = list(walk(body["components"]))
            check_message(parts, self._world.emojis.keys())
            for part in parts:
                _resolve_uploads(part, self._world.url)
            message.components, message.parts = body["components"], parts
            if "allowed_mentions" not in body:
                self._world.unguarded.append(event)
        message.content = body.get("content") or message.content
        message.flags |= body.get("flags", 0)
        channel = message.channel
        if message.viewer is None:
            channel.messages[message.id] = message
            channel.writes.append(time.monotonic())
            self._world.emit(channel, event, message.json())
        if since := channel.behind.pop(message.viewer, None):
            channel.lags.append(time.monotonic() - since)
        if message.viewer and not message.dismissed and message.labelled("Refresh"):
            newest = channel.panels.get(message.viewer, message)
            channel.panels[message.viewer] = message if message.id >= newest.id else newest
        channel.changed.set()
        return message

    def _create(self, channel: Channel, body: dict, user: int | None = None) -> Message:
        viewer = user if body.get("flags", 0) & EPHEMERAL else None
        return self._write(Message(self._world.new_id(), channel, viewer), body, "MESSAGE_CREATE")

    def callback(self, body: dict, _: str, token: str) -> dict:
        found = self._world.interactions.get(token)
        if found and found.took is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if found is None or time.monotonic() - found.sent_at > ACKNOWLEDGE_WITHIN:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        if data.get("attachments"):
            self._world.uploads_in_callbacks += 1
        if kind in (NEW_MESSAGE, DEFERRED_MESSAGE):
            found.original = self._create(found.channel, data, found.user)
        elif kind in (UPDATE, DEFERRED_UPDATE):
            found.original = self._write(found.clicked, data) if data else found.clicked
        found.answer = copy(found.original)
        found.acknowledge()
        resource = {"type": kind}
        if kind in (NEW_MESSAGE, UPDATE):
            resource["message"] = found.original.json()
        about = {"id": str(found.id), "type": 3 if found.clicked else 2}
        if message := found.original:
            about |= {
                "response_message_id": str(message.id),
                "response_message_ephemeral": message.viewer is not None,
            }
        return {"interaction": about, "resource": resource}

    def _original(self, token: str) -> Message:
        message = self.interaction(token).original
        if message is None or message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def edit_reply(self, body: dict, _: str, token: str) -> dict:
        return self._write(self._original(token), body).json()

    def delete_reply(self, body: dict, _: str, token: str) -> None:
        self._world.delete(self._original(token))

    def follow_up(self, body: dict, _: str, token: str) -> dict:
        found = self.interaction(token)
        found.followup = self._create(found.channel, body, found.user)
        return found.followup.json()

    def send(self, body: dict, channel_id: str) -> dict:
        channel = self.channel(channel_id)
        channel.archived = False
        nonce = str(body.get("nonce"))
        if not body.get("enforce_nonce") or nonce not in channel.nonces:
            channel.nonces[nonce] = self._create(channel, body)
        return channel.nonces[nonce].json()

    def edit(self, body: dict, channel_id: str, message_id: str) -> dict:
        if self.channel(channel_id).archived:
            raise ApiError(400, 50083, "Thread is archived")
        return self._write(self._message(channel_id, message_id), body).json()

    def delete(self, body: dict, channel_id: str, message_id: str) -> None:
        self._world.delete(self._message(channel_id, message_id))

    def open_thread(self, body: dict, channel_id: str) -> dict:
        parent, kind = self.channel(channel_id), body.get("type", PRIVATE_THREAD)
        thread = Channel(self._world.new_id(), parent.guild_id, kind, parent.id, body["name"])
        thread.invitable = body.get("invitable", True)
        self._world.channels[thread.id] = thread
        self._world.emit(thread, "THREAD_CREATE", thread.json() | {"newly_created": True})
        return thread.json()

    def add_thread_member(self, body: dict, channel_id: str, user_id: str) -> None:
        thread = self.channel(channel_id)
        if self._world.closed_threads_refuse_the_bot and not thread.invitable:
            raise ApiError(403, 50001, "Missing Access")
        thread.members.add(int(user_id))

    def remove_thread_member(self, body: dict, channel_id: str, user_id: str) -> None:
        self.channel(channel_id).members.discard(int(user_id))

    def get_channel(self, body: dict, channel_id: str) -> dict:
        return self.channel(channel_id).json()

    def edit_channel(self, body: dict, channel_id: str) -> dict:
        thread = self.channel(channel_id)
        thread.archived = body.get("archived", thread.archived)
        thread.invitable = body.get("invitable", thread.invitable)
        self._world.emit(thread, "THREAD_UPDATE", thread.json())
        return thread.json()

    def delete_channel(self, body: dict, channel_id: str) -> dict:
        return self._world.channels.pop(self.channel(channel_id).id).json()

    def member(self, body: dict, guild_id: str, user_id: str) -> dict:
        return member_json(int(user_id))

    def events(self, body: dict, guild_id: str) -> list[dict]:
        return [event for event in self._world.events.values() if event["guild_id"] == guild_id]

    def add_event(self, body: dict, guild_id: str) -> dict:
        placed = body.get("entity_metadata", {}).get("location") and body.get("scheduled_end_time")
        if not placed or (body["entity_type"], body["privacy_level"]) != (EXTERNAL, GUILD_ONLY):
            raise ApiError(400, 50035, "Invalid Form Body")
        made = {"id": str(self._world.new_id()), "guild_id": guild_id, "creator_id": str(BOT_ID)}
        return self._world.events.setdefault(made["id"], body | made)

    def edit_event(self, body: dict, _: str, event_id: str) -> dict:
        self._world.events[event_id] |= body
        return self._world.events[event_id]

    def delete_event(self, body: dict, _: str, event_id: str) -> None:
        del self._world.events[event_id]

    def me(self, body: dict) -> dict:
        return user_json(BOT_ID)

    def guilds(self, body: dict) -> list[dict]:
        admitted = filter(self._world.admits_bot, self._world.channels.values())
        return [guild_json(guild_id) for guild_id in sorted({each.guild_id for each in admitted})]

    def guild(self, body: dict, guild_id: str) -> dict:
        return guild_json(int(guild_id))

    def guild_channels(self, body: dict, guild_id: str) -> list[dict]:
        channels = [each for each in self._world.channels.values() if not each.parent_id]
        return [each.json() for each in channels if each.guild_id == int(guild_id)]

    def application(self, body: dict) -> dict:
        return self.about

    def edit_application(self, body: dict) -> dict:
        if len(body.get("description", "")) > 400:
            raise ApiError(400, 50035, "Invalid Form Body")
        self.about |= body
        return self.about

    def gateway(self, body: dict) -> dict:
        gateway = self._world.gateway
        limit = {"total": 1000, "remaining": gateway.starts_left, "reset_after": 3_600_000}
        return {
            "url": self._world.url.replace("http", "ws"),
            "shards": gateway.shards,
            "session_start_limit": limit | {"max_concurrency": 1},
        }

    def commands(self, body: dict, _: str) -> list[dict]:
        return self._world.commands

    def sync(self, body: list[dict], application_id: str) -> list[dict]:
        if _has_entry_point(self._world.commands) > _has_entry_point(body):
            raise ApiError(400, 50240, "You cannot remove this app's Entry Point command")
        made = [(command, str(self._world.new_id())) for command in body]
        self._world.commands = [
            command | {"id": number, "version": number, "application_id": application_id}
            for command, number in made
        ]
        return self._world.commands

    def emojis(self, body: dict, _: str) -> dict:
        return {"items": list(self._world.emojis.values())}

    def add_emoji(self, body: dict, _: str) -> dict:
        return self._world.add_emoji(body["name"])

    def delete_emoji(self, body: dict, _: str, emoji_id: str) -> None:
        self._world.emojis.pop(emoji_id, None)


def _has_entry_point(commands: list[dict]) -> bool:
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _resolve_uploads(part: dict, url: str) -> None:
    for media in (part.get("file"), *(item["media"] for item in part.get("items", ()))):
        if media:
            media["url"] = media["url"].replace("attachment://", f"{url}/attachments/")
