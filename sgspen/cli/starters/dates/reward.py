"""A black-box reward. It needs no gradient, and may call any code that you have."""

from datetime import date


def calendar_reward(tokens: list[str], labels: list[str]) -> float:
    """A point for each plausible field, and one if together they form a real date.

    Partial credit matters: it lets the search climb towards an answer a step at a time.
    """
    digits = dict.fromkeys(("year", "month", "day"), "")
    for token, label in zip(tokens, labels, strict=True):
        if label in digits and token.isdecimal():
            digits[label] += token
    year, month, day = (int(text[:8] or 0) for text in digits.values())
    points = (1900 <= year <= 2099) + (1 <= month <= 12) + (1 <= day <= 31)
    try:
        date(year, month, day)
    except ValueError:
        return points
    return points + (year >= 1900)
