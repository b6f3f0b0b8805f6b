"""The manual's links lead somewhere, and it names what a user can type."""

import re
from pathlib import Path

from discord import app_commands

from bot.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
MANUAL = "".join(text for path, text in PAGES.items() if path.name != "CHANGELOG.md")


def prose(page):
    return re.sub(r"(?s)```.*?```", "", PAGES[page])


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def links():
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
            name, _, anchor = link.partition("#")
            yield page, (page.parent / name).resolve() if name else page, anchor


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set(ROOT.glob("docs/*.md")) <= {to for page, to, _ in links() if page.stem == "README"}
    assert set(ROOT.glob("docs/images/*")) <= {to for _, to, _ in links()}


def test_the_pages_that_other_files_name_exist():
    kinds = ("bot/**/*.py", "benchmarks/*.py", "tests/**/*.py", "deploy/*", ".env.example")
    texts = (path.read_text("utf-8") for kind in kinds for path in ROOT.glob(kind))
    named = {name for text in texts for name in re.findall(r"docs/[\w-]+\.md", text)}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


async def test_it_names_every_command_and_setting(club):
    commands = [c for c in club.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    wanted = [f"/{command.qualified_name}" for command in commands]
    wanted += [f"euchre-bot {name}" for name in COMMANDS]
    wanted += re.findall(r"(\w+)=", (ROOT / ".env.example").read_text("utf-8"))
    assert [name for name in wanted if name not in MANUAL] == []
