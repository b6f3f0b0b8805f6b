"""The lesson's pages. A button's id holds the step and the answer, so nothing is remembered."""

from functools import partial

from bot.art.trump_order import draw_trump_order
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    GREEN,
    RED,
    Part,
    Screen,
    Style,
    Upload,
    box,
    button,
    divider,
    picture,
    row,
    rows,
    text,
)
from bot.features.learning.screens.cheat_sheet import order_in_words
from bot.text.cards import card_text
from euchre.cards import ALL_CARDS
from euchre.coach.lessons import LESSON, RULES, Answer


def lesson_screen(number: int, faces: Faces, choice: int | None = None) -> Screen:
    """A step, and what there is to say about `choice`. Past the last step comes the send-off."""
    if number >= len(LESSON):
        return _send_off()
    step = LESSON[number]
    answer = None if choice is None else step.question.judge(choice)
    uploads = []
    if step.shows:
        draw = partial(draw_trump_order, RULES, step.shows)
        uploads.append(Upload("trump-order.png", order_in_words(RULES, step.shows), draw))
    situation, _, question = step.question.asks.format_map(faces).rpartition("\n")
    page = box(
        text(f"-# Step {number + 1} of {len(LESSON)}", f"### {step.title}"),
        text(step.teaches.format_map(faces)),
        *map(picture, uploads),
        divider(),
        text(situation, f"**{question}**"),
        *_answers(number, choice, answer),
        text(_verdict(answer).format_map(faces)) if answer else None,
        colour=RED if answer and not answer.right else GREEN,
    )
    solved = answer is not None and answer.right
    onward = ("Next", Style.GOOD) if solved else ("Skip", Style.PLAIN)
    turning = [
        button("Back", f"learn:{number - 1}", disabled=number == 0),
        button(onward[0], f"learn:{number + 1}", onward[1]),
    ]
    return Screen([page, *rows(turning)], tuple(uploads))


def _answers(number: int, choice: int | None, answer: Answer | None) -> list[Part]:
    choices, buttons = LESSON[number].question.choices, []
    solved = answer is not None and answer.right
    for index, said in enumerate(choices):
        style = Style.PRIMARY
        if index == choice:
            style = Style.GOOD if solved else Style.DANGER
        label = card_text(said) if said in ALL_CARDS else said
        spent = solved or index == choice
        buttons.append(button(label, f"learn-answer:{number}:{index}", style, disabled=spent))
    # A phone has room for four cards in a row, or two phrases.
    width = 2 if choices[0] not in ALL_CARDS else 3 if len(choices) > 4 else 4
    return rows(buttons, width)


def _verdict(answer: Answer) -> str:
    return f"✅ **Right.** {answer.why}" if answer.right else f"❌ {answer.why} **Try again.**"


def _send_off() -> Screen:
    words = text(
        "### You know enough to play",
        "Next, practise: a short game with every hand face up, where each trick is explained and "
        "you can take a move back. `/euchre practice` starts one at any time.",
        "In any game, **Cheat sheet** shows the order of trump.",
    )
    practise = row(button("Play a practice game", "practice", Style.GOOD))
    more = row(button("Strategy", "manual:strategy"), button("Start again", "learn:0"))
    return Screen([box(words, practise, more)])
