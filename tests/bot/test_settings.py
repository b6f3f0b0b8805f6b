import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.settings import VARIABLES, Settings, SettingsError, load_settings

TOKEN = "MTIz.abc-DEF_456.ghi"
LINE = f"DISCORD_TOKEN={TOKEN}"


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("EUCHRE_", "DISCORD_")):
            monkeypatch.delenv(name)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / ".env"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"\ufeff{LINE}\r\n",
        f"# mine\r{LINE}\r",
        f"{LINE}\r\n".encode("utf-16"),
        b"# from the example\nDISCORD_TOKEN=\n" + f"{LINE}\r\n".encode("utf-16-le"),
        f"# caf\xe9\n{LINE}".encode("cp1252"),
        f'DISCORD_TOKEN="{TOKEN}"',
        f"DISCORD_TOKEN='Bot {TOKEN}'",
        f"DISCORD_TOKEN=“{TOKEN}”",
        f"DISCORD_TOKEN=<{TOKEN}>",
        f"  discord_token = bot {TOKEN}\u200b\xa0 # mine",
        f"export {LINE}",
        f"set {LINE}",
        f'$env:DISCORD_TOKEN = "{TOKEN}"',
        f"{LINE}\nDISCORD_TOKEN=\n",
        f"{LINE}\nEUCHRE_PACE= # later\n",
    ],
)
def test_the_token_is_read_as_people_save_it(load, content):
    assert load(content) == Settings(token=TOKEN)


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\table top\euchre.db", r"\\nas\bots$\euchre.db"])
def test_a_windows_path_keeps_its_backslashes(load, quote, path):
    assert load(f"EUCHRE_DATABASE={quote}{path}{quote} # mine").database == Path(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_accent_in_a_path_is_read_however_it_was_saved(load, encoding):
    assert load("EUCHRE_DATABASE=José/euchre.db".encode(encoding)).database.parent.name == "José"


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_home_folder_is_expanded(load, home, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert load(f"EUCHRE_DATABASE={home}/euchre.db").database == tmp_path / "euchre.db"


def test_a_database_in_a_folder_named_home_is_not_left_behind(load, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("$HOME").mkdir()
    Path("$HOME/euchre.db").touch()
    assert load("EUCHRE_DATABASE=$HOME/euchre.db").database == Path("$HOME/euchre.db")


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot other"')
    monkeypatch.setenv("EUCHRE_PACE", "")
    found = load(f"{LINE}\nEUCHRE_PACE=0,5")
    assert (found.token, found.pace) == ("other", 0.5)
    assert "overrides" in found.warnings[0]


@pytest.mark.parametrize(
    "line",
    [
        "EUCHRE_DATABASE=$NO_SUCH_FOLDER/euchre.db",
        "EUCHRE_WEB_URL=https://me@example.org",
        "EUCHRE_WEB_HOST=localhost:80",
        "EUCHRE_PACE=-1",
        "EUCHRE_PACE=nan",
        f"EUCHRE_PACE={TOKEN}",
        "EUCHRE_REQUEST_RATE=1,000",
        "EUCHRE_REQUEST_RATE=0",
        "EUCHRE_BACKUP_KEEP=1.5",
        "EUCHRE_HEALTH_PORT=70000",
        "EUCHRE_LOG_LEVEL=loud",
        "EUCHRE_API_URL=localhost:80",
        "EUCHRE_API_URL=http://localhost:port",
        "EUCHRE_GATEWAY_URL=http://localhost",
        f"DISCORD_TOKEN=my {TOKEN}",
    ],
)
def test_a_bad_value_is_named_but_not_shown(load, line):
    with pytest.raises(SettingsError, match=f"^{line.split('=')[0]} must be") as caught:
        load(line)
    assert TOKEN not in str(caught.value)


@pytest.mark.parametrize("line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f'DISCORD_TOKEN="{TOKEN}'])
def test_a_line_that_is_no_setting_is_refused_by_number(load, line):
    with pytest.raises(SettingsError, match=r"^Line 3 of") as caught:
        load(f'# mine\n\n{line}\nEUCHRE_PACE="1"\n')
    assert TOKEN not in str(caught.value)


def test_a_huge_file_is_refused(load):
    with pytest.raises(SettingsError, match="over 64 KB"):
        load("#" * 70_000)


def test_likely_slips_are_pointed_out(load, tmp_path):
    (tmp_path / ".env.txt").write_text(LINE)
    assert "rename it to .env" in load_settings(tmp_path / ".env").warnings[0]
    assert load(f"BOT_TOKEN={TOKEN}\nEUCHRE_PAEC=1\nOTHER=1").warnings == (
        "BOT_TOKEN is not a setting. Is it DISCORD_TOKEN?",
        "EUCHRE_PAEC is not a setting. Is it EUCHRE_PACE?",
    )


def test_no_secret_is_in_the_repr(load):
    assert TOKEN not in repr(load(f"{LINE}\nEUCHRE_API_URL=http://me:{TOKEN}@localhost"))


def test_the_example_lists_every_setting_with_its_default(load):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert all(f"{name}=" in example for name in VARIABLES)
    assert load(example) == Settings()
    assert load(example.replace("#EUCHRE", "EUCHRE")) == Settings(
        api_url="https://discord.com/api/v10", gateway_url="wss://gateway.discord.gg"
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(list(VARIABLES)), st.binary(max_size=30) | st.text().map(str.encode))
def test_any_file_gives_settings_or_a_clear_error(tmp_path_factory, name, value):
    path = tmp_path_factory.getbasetemp() / "any.env"
    path.write_bytes(name.encode() + b"=" + value)
    try:
        assert 0 <= load_settings(path).pace <= 60
    except SettingsError as error:
        assert str(error).startswith((name, "Line "))
