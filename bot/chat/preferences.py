"""Cards as the caller likes them shown."""

from bot.chat.delivery.interactions import Interaction
from bot.chat.widgets.faces import IN_WORDS, Faces
from db.connection import Reader
from db.preferences import preferences_of


async def faces_for(interaction: Interaction, db: Reader, usual: Faces) -> Faces:
    return IN_WORDS if (await preferences_of(db, interaction.user.id)).words_only else usual
