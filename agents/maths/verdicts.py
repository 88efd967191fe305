"""Every cause that a verdict can name."""

from agents.maths.schema import AnswerOutcome, Verdict

REASONS: dict[AnswerOutcome, dict[str, str]] = {
    "right": {"right": "correct"},
    "wrong_form": {
        "not_factored": "not fully factorised",
        "not_expanded": "not expanded",
        "not_reduced": "not fully simplified",
        "not_lowest_terms": "not a fraction in lowest terms",
        "not_single_fraction": "not a single fraction",
        "not_completed_square": "not a completed square",
        "not_scientific": "not in scientific notation",
        "not_rational_denominator": "a root is left in a denominator",
        "not_decimal": "not written as a decimal",
        "not_equation": "not an equation",
        "not_set": "not written as a set",
        "not_interval": "not written as an interval",
        "not_tuple": "not written as coordinates",
        "not_solved": "not solved for the unknown",
        "not_finished": "not worked out to the end",
        "other_unit": "not in the unit asked for",
        "copied": "only a copy of the question",
        "closed_infinity": "an interval cannot include infinity",
    },
    "wrong": {
        "different": "not equal to the key",
        "rounded": "a rounded value, where the exact one is needed",
        "incomplete": "some solutions are missing",
        "wrong_shape": "not the sort of answer asked for",
        "wrong_unit": "the unit differs from the key's",
        "false_step": "a step of the working is not true",
        "reversed_interval": "the ends of an interval are in the wrong order",
        "undefined": "undefined, as a division by zero is",
    },
    "unreadable": {
        "empty": "the answer is empty",
        "syntax": "a sign or a number is missing or out of place",
        "brackets": "the brackets do not match",
        "words": "words, where mathematics is expected",
        "unknown_sign": "an unknown sign or command",
        "digit_after_letter": "a digit follows a letter: write x^2 or 2x",
        "not_a_choice": "not one of the choices",
        "unclear": "it is unclear which part is the result",
        "too_long": "too long",
        "too_deep": "nested too deeply",
        "too_big": "a number or power is too large",
        "too_hard": "too hard to compare with the key",
        "bad_key": "the key cannot be read",
        "no_key": "this kind needs a key",
    },
}


def verdict(code: str) -> Verdict:
    outcome = next(outcome for outcome, reasons in REASONS.items() if code in reasons)
    return Verdict(outcome=outcome, code=code, reason=REASONS[outcome][code])
