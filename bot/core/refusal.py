from bot.core.wording import Line, Piece


class Refusal(Exception):
    """A request that changes nothing. Its message is shown, privately, to whoever asked.

    It may be read in a browser, so it holds no Discord markup: see `wording`.
    """

    def __init__(self, *line: str | Piece) -> None:
        super().__init__("".join(map(str, line)))
        self.line: Line = line
