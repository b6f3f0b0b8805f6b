"""Opening a page for the host. Its address is printed too, for where that cannot be done."""

import os
import sys
import webbrowser
from threading import Thread


def open_page(url: str) -> None:
    # With no desktop, Python would start a text browser in this terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
