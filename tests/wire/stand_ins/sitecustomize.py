"""On Windows one process cannot press Ctrl-C for another, so a file that appears stands for it."""

import os
import signal
import time
from pathlib import Path
from threading import Thread


def interrupt_on(file):
    while not file.exists():
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)


if name := os.environ.pop("CTRL_C_FILE", ""):
    Thread(target=interrupt_on, args=(Path(name),), daemon=True).start()
