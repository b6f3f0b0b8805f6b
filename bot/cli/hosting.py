"""What the host's commands share: the settings, and one clear line when they cannot go on."""

import sys
from collections.abc import Callable, Collection

from bot.operation.exits import CannotRun, Exit
from bot.settings import Settings, SettingsError, load_settings
from db.errors import StorageError


def with_settings(work: Callable[[Settings], object], forgiving: Collection[str] = ()) -> int:
    try:
        settings = load_settings(forgiving=forgiving)
        for warning in settings.warnings:
            print(warning, file=sys.stderr)
        work(settings)
    except SettingsError as error:
        return _stop(Exit.SETTINGS, error)
    except StorageError as error:
        return _stop(Exit.DATABASE, error)
    except CannotRun as error:
        return _stop(error.status, error)
    return Exit.OK


def _stop(status: Exit, error: Exception) -> int:
    print(error, file=sys.stderr)
    return status
