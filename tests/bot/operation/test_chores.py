from discord import app_commands

from bot.operation.backups import BACKUP_RETRY
from bot.operation.commands import CommandSync
from db import backup
from tests.support.club import open_club

DAY = 86400


def syncs(club):
    asked = club.env.http_requests
    return sum(each.method == "PUT" and each.path.endswith("/commands") for each in asked)


async def test_commands_are_synced_only_when_they_change(club):
    await club.restart()
    assert syncs(club) == 1

    async def extra(interaction): ...

    club.bot.tree.add_command(app_commands.Command(name="extra", description="x", callback=extra))
    with club.as_bot():
        await CommandSync(club.bot.tree, club.bot.db, club.bot.scheduler, club.bot.tasks).start()
    assert syncs(club) == 2


async def test_a_discord_that_lacks_the_commands_gets_them_again(tmp_path):
    for _ in range(2):
        async with open_club(tmp_path / "euchre.db") as club:
            assert syncs(club) == 1


async def test_backups_keep_to_their_schedule_across_restarts(club):
    def made():
        return backup.backups_of(club.settings.database)

    await club.restart()
    await club.env.advance_time(BACKUP_RETRY)
    (first,) = made()
    await club.restart(down_for=DAY / 2)
    await club.env.advance_time(DAY / 4)
    assert made() == [first]
    await club.env.advance_time(DAY / 4 + 10)
    assert len(made()) == 2
    for _ in range(6):
        await club.env.advance_time(DAY + 10)
    assert len(made()) == club.settings.backup_keep
    assert first not in made()
