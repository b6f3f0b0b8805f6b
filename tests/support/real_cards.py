"""A night with real cards on SimCord, run as its organiser and its players would."""

import re

from tests.support.club import buttons_of, parts_of, text_of
from tests.support.nights import Evening


def said(message):
    return text_of(message).replace("\\", "")


def coloured(screen):
    """The labels of its primary buttons."""
    return [p["label"] for p in parts_of(screen) if p["type"] == 2 and p["style"] == 1]


def menu_of(screen, placeholder):
    return next(p for p in parts_of(screen) if p.get("placeholder", "").startswith(placeholder))


class Bar(Evening):
    async def press(self, screen, *labels, by=None):
        for label in labels:
            screen = await (by or self.organiser).click(screen.response, label=label)
        return screen

    async def choose(self, screen, placeholder, *labels):
        menu = menu_of(screen, placeholder)
        values = [next(o["value"] for o in menu["options"] if x in o["label"]) for x in labels]
        return await self.organiser.select(screen.response, values, custom_id=menu["custom_id"])

    async def series(self):
        await self.organiser.slash(self.club.channel, "league create", name="Winter", kind="series")

    async def announce(self, **options):
        options = {"where": "in person"} | options
        return await self.organiser.slash(self.club.channel, "night start", **options)

    async def paste(self, names):
        desk = await self.manage()
        label = "Players" if "Players" in buttons_of(desk) else "Add players"
        form = await self.press(desk, label, "Type or paste names")
        return await self.organiser.submit_modal(form, {"lines": "\n".join(names)})

    async def begin(self, names, length=None, loners=False, **options):
        """Those who are members are found by their names."""
        desk = await self.announce(**options)
        if length:
            desk = await self.choose(desk, "How long", length)
        if loners:
            await self.press(desk, "Loners: not counted")
        screen = await self.paste(names)
        if new := [label for label in buttons_of(screen) if label.endswith("are new")]:
            await self.press(screen, *new)
        return await self.manage("Start")

    def seats(self):
        """The names at each table, as the latest call has them: partners are side by side."""
        call = next(said(m) for m in reversed(self.club.public()) if "**Table 1**" in said(m))
        users = self.club.env.backend.users
        call = re.sub(r"<@(\d+)>", lambda found: users[int(found[1])].name, call)
        return re.findall(r"^(.+) & (.+) v (.+) & (.+)$", call, re.MULTILINE)

    async def my_table(self, person):
        return await person.click(self.board("night-table"), label="My table")

    async def enter(self, person, own, other, label="Enter score", **more):
        """At their own table, with their side's points first."""
        form = await self.press(await self.my_table(person), label, by=person)
        first, second = (c["component"]["custom_id"] for c in form.modal["components"][:2])
        return await person.submit_modal(form, {first: str(own), second: str(other), **more})

    async def enter_round(self, *scores):
        """After each = in the form. None leaves a table blank."""
        form = await self.manage("Enter scores")
        if len(scores) == 1:
            a, b = scores[0].split("-")
            return await self.organiser.submit_modal(form, {"side0": a, "side1": b})
        lines = form.modal["components"][0]["component"]["value"].splitlines()
        typed = [line + (score or "") for line, score in zip(lines, scores, strict=True)]
        return await self.organiser.submit_modal(form, {"lines": "\n".join(typed)})

    async def correct(self, number, table, a, b):
        desk = await self.manage()
        if "Correct a score" not in buttons_of(desk):
            desk = await self.press(desk, "More")
        screen = await self.choose(
            await self.press(desk, "Correct a score"), "Round", f"Round {number}"
        )
        form = await self.choose(screen, "Correct a table", f"Table {table}:")
        return await self.organiser.submit_modal(form, {"side0": str(a), "side1": str(b)})

    async def player(self, name):
        screen = await self.manage("Players", "Change one player")
        return await self.choose(screen, "Choose a player", name)
