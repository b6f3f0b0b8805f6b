"""One line of `euchre-bot doctor`'s report. Each that is not OK says how to mend it."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    words: str

    def __str__(self) -> str:
        return f"{self.verdict:5}{self.subject:10}{self.words}"


OK, NOTE, FAIL = Verdict
