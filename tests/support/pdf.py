"""Reading back the PDFs that we write."""

import re
import zlib


def words_by_page(pdf):
    """Each page's pieces of text as (x, y, words), in the order drawn."""
    pages = []
    for length in re.finditer(rb"/Length (\d+)\s*>>\s*stream\n", pdf):
        drawn = zlib.decompress(pdf[length.end() : length.end() + int(length[1])])
        pieces = re.findall(rb"BT ([\d.-]+) ([\d.-]+) Td \((.*)\) Tj", drawn)
        pages += [[(float(x), float(y), _plain(words)) for x, y, words in pieces]] * bool(pieces)
    return pages


def _plain(words):
    return re.sub(r"\\(.)", r"\1", words.decode("windows-1252"))


def text_by_page(pdf):
    return ["|".join(words for _, _, words in page) for page in words_by_page(pdf)]
