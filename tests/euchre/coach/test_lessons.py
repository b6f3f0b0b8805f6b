import pytest

from euchre.coach.lessons import LESSON

#: Worked out from the rules, not from the engine.
ANSWERS = {
    "Tricks": "KC",
    "Trump": "9H",
    "The right bower": "JH",
    "The left bower": "JC",
    "Following suit": "9D",
    "Following trump": "JC",
    "Ordering up": "Order it up",
    "Passing": "Pass",
    "Going alone": "Go alone",
    "Keeping your partner": "Order it up",
    "Scoring": "1 to us",
    "Euchred": "2 to them",
    "A loner's reward": "4 to us",
}


@pytest.mark.parametrize("step", LESSON, ids=lambda step: step.title)
def test_the_engine_accepts_one_answer_and_explains_every_one(step):
    answers = {said: step.question.judge(at) for at, said in enumerate(step.question.choices)}
    assert [said for said, answer in answers.items() if answer.right] == [ANSWERS[step.title]]
    assert all(answer.why.endswith(".") for answer in answers.values())


@pytest.mark.parametrize(
    ("title", "choice", "reason"),
    [
        ("Tricks", "AD", "not the suit led (clubs)"),
        ("The left bower", "JH", "neither trump nor the suit led (spades)"),
        ("Tricks", "TC", "a higher card"),
        ("Trump", "AS", "someone trumped"),
        ("The right bower", "JD", "the right bower outranks it"),
        ("The left bower", "AS", "the left bower outranks it"),
        ("Following suit", "JD", "The left bower is trump"),
        ("Ordering up", "Pass", "Your trump would be {JS} {JC} {TS}"),
        ("Passing", "Order it up", "need three tricks"),
        ("Going alone", "Order it up", "score only 2"),
        ("Keeping your partner", "Go alone", "both bowers may be against you"),
        ("A loner's reward", "2 to us", "with a partner. You took 5 alone"),
    ],
)
def test_a_wrong_answer_gets_its_own_reason(title, choice, reason):
    question = next(step.question for step in LESSON if step.title == title)
    assert reason in question.judge(question.choices.index(choice)).why


@pytest.mark.parametrize("step", LESSON, ids=lambda step: step.title)
def test_no_wrong_answer_gets_the_right_ones_text(step):
    answers = [step.question.judge(at) for at in range(len(step.question.choices))]
    (right,) = (answer.why for answer in answers if answer.right)
    assert not any(right in answer.why for answer in answers if not answer.right)


def test_the_lesson_says_who_leads():
    assert "dealer's left **leads**" in LESSON[0].teaches and "leads the next" in LESSON[0].teaches
