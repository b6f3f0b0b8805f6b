import gc
import weakref

from bot.operation.runtime import GAMES_A_SWEEP, sweeper


class Leftover:
    def __init__(self):
        self.cycle = self


async def test_what_finished_games_leave_is_freed_every_so_many_games():
    on_end = sweeper()
    gc.disable()
    try:
        for _ in range(2):
            leftover = weakref.ref(Leftover())
            for _ in range(GAMES_A_SWEEP):
                assert leftover() is not None
                await on_end(None)
            assert leftover() is None
    finally:
        gc.enable()
