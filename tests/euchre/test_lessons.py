import pytest

from euchre.lessons import LESSON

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
    ],
)
def test_a_wrong_answer_gets_its_own_reason(title, choice, reason):
    question = next(step.question for step in LESSON if step.title == title)
    assert reason in question.judge(question.choices.index(choice)).why
