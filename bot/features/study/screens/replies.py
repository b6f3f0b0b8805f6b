"""Study keeps to one private message: the first answer, and then edits of it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.delivery.interactions import Interaction, clicked_privately
from bot.chat.delivery.payloads import without_uploads
from bot.chat.delivery.replies import Replies
from bot.chat.widgets.parts import GREY, Screen, box, text
from bot.core.clock import Clock
from bot.core.refusal import Refusal

BAR = 10
#: Seconds between redraws of the progress bar, well within a token's rate limit.
PROGRESS_EVERY = 1.0


def _progress_screen(what: str, done: float) -> Screen:
    filled = int(done * BAR)
    bar = f"{'▰' * filled}{'▱' * (BAR - filled)} {done:.0%}"
    return Screen([box(text(f"Reviewing {what}…", bar), colour=GREY)])


async def acknowledge(interaction: Interaction) -> None:
    """Before work that could outlast Discord's 3 seconds."""
    if not interaction.response.is_done():
        await interaction.response.defer(
            ephemeral=True, thinking=not clicked_privately(interaction)
        )


@dataclass(eq=False)
class StudyReplies:
    replies: Replies
    clock: Clock

    async def show(self, interaction: Interaction, screen: Screen, in_place: bool = True) -> None:
        show = self.replies.show if in_place else self.replies.send
        show = self.replies.update if interaction.response.is_done() else show
        try:
            await show(interaction, screen)
        except Refusal:
            # Someone who taps faster than pictures are allowed gets the cards in words.
            await show(interaction, without_uploads(screen))

    async def begin_progress(
        self, interaction: Interaction, what: str, in_place: bool = True
    ) -> Callable[[float], Awaitable[None]]:
        """Shows an empty bar, and returns what fills it."""
        await self.show(interaction, _progress_screen(what, 0), in_place)
        shown_at = self.clock.now()

        async def progress(done: float) -> None:
            nonlocal shown_at
            if done < 1 and self.clock.now() - shown_at >= PROGRESS_EVERY:
                await self.show(interaction, _progress_screen(what, done))
                shown_at = self.clock.now()

        return progress
