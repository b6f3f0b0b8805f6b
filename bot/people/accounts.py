"""Whether and how Discord reaches a person. Anyone without an account is only ever named."""

from collections.abc import Iterable

from db.people import account_of


def accounts(person_ids: Iterable[int | None]) -> tuple[int, ...]:
    """Those to ping, or to add to a thread."""
    return tuple(account for one in person_ids if (account := account_of(one)))


def mention(person_id: int | None, otherwise: str) -> str:
    """`otherwise` is their name, made safe to show."""
    account = account_of(person_id)
    return f"<@{account}>" if account else otherwise


def mentions(person_ids: Iterable[int | None]) -> str:
    """A line that calls whoever can be called."""
    return " ".join(mention(one, "") for one in accounts(person_ids))
