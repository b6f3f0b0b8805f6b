"""What every gathering is run with."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.threads import Threads
from bot.chat.outbox import Outbox
from bot.core.clock import Clock
from bot.core.outages import Outages
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from bot.tables.manager import TableManager


@dataclass(slots=True)
class Surroundings:
    tables: TableManager
    threads: Threads
    outbox: Outbox
    clock: Clock
    tasks: Tasks
    scheduler: Scheduler
    outages: Outages
    channels: Channels
    #: For charts, draws and duplicate deals.
    source: Random = field(default_factory=SystemRandom)
