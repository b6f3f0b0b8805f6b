"""A link as a QR code. It is always black on white, as some cameras read no other kind."""

from io import BytesIO

import segno

#: About as wide as our other pictures.
_PIXELS = 720


def _code(link: str) -> segno.QRCode:
    # Not `make`, which gives a short link a Micro QR code that phones cannot read.
    return segno.make_qr(link, error="m")


def qr_png(link: str) -> bytes:
    code, file = _code(link), BytesIO()
    code.save(file, kind="png", scale=_PIXELS // code.symbol_size()[0])
    return file.getvalue()


def qr_svg(link: str) -> str:
    """It has no size of its own, and serves both inside a page and as a file."""
    file = BytesIO()
    _code(link).save(file, kind="svg", light="white", omitsize=True, xmldecl=False, title="QR code")
    return file.getvalue().decode()
