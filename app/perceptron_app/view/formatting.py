"""Numbers and formulas as the page writes them."""

# The server sends its page before it imports the engine.
__lazy_modules__ = ["perceptron_app.view.images", "perceptron_core.exact"]

import math
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal, Inexact
from fractions import Fraction

from perceptron_app.view.images import find_square_side
from perceptron_core.exact import to_fraction

type Real = float | Fraction

MAX_DENOMINATOR = 144  # of a value written as a fraction
LATEX_SYMBOLS = str.maketrans(
    {"−": "-", "…": r"\ldots", "⋯": r"\cdots", "θ": r"\theta ", "η": r"\eta ", "Σ": r"\sum "}
    | {"←": r"\leftarrow ", "·": r"\cdot ", "≤": r"\le "}
    | {subscript: f"_{digit}" for digit, subscript in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "−": "$-$"}
)


def _convert_to_fraction(value: Real) -> Fraction:
    return value if isinstance(value, Fraction) else to_fraction(float(value))


def _format_decimal(value: Decimal) -> str:
    text = f"{value:f}" if -7 < value.adjusted() < 13 else f"{value:e}".replace("e+", "e")
    return text.replace("-", "−")


def _format_truncated(value: Fraction, digits: int) -> str:
    integer_digits = len(str(abs(int(value)))) if abs(value) < 1e12 else 0
    context = Context(max(digits, integer_digits + 1), ROUND_DOWN)
    return _format_decimal(context.divide(value.numerator, value.denominator)) + "…"


def format_exact(value: Real, digits: int = 5, max_denominator: int = MAX_DENOMINATOR) -> str:
    """The exact decimal or fraction if it is short; otherwise the first `digits` digits and "…"."""
    exact = _convert_to_fraction(value)
    context = Context(15 if exact.denominator == 1 else max(digits, 10))
    decimal = context.divide(exact.numerator, exact.denominator)
    if not context.flags[Inexact]:
        return _format_decimal(decimal.normalize())
    if exact.denominator <= max_denominator and abs(exact) < 1000:
        return str(exact).replace("-", "−")
    return _format_truncated(exact, digits)


def remove_rounding_error(value: float) -> Fraction:
    """The short number that the result of a float computation stands for."""
    fraction = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    return fraction if math.isclose(fraction, value, rel_tol=1e-12) else Fraction(f"{value:.11g}")


def format_computed(value: float, digits: int = 5) -> str:
    """For the result of a float computation, whose last digits are rounding error."""
    if not math.isfinite(value):
        return "∞" if value > 0 else "−∞"
    short = remove_rounding_error(value)
    # With more than eight digits, a match could be a coincidence.
    if math.isclose(short, value, rel_tol=1e-12) and (
        short.denominator <= MAX_DENOMINATOR or short == Fraction(f"{value:.8g}")
    ):
        return format_exact(short, digits)
    return _format_truncated(Fraction(value), digits)


def format_distinct(first: Real, second: Real) -> tuple[str, str]:
    """Two values, with enough digits to tell them apart if they differ."""
    for digits in range(5, 40):
        texts = format_exact(first, digits), format_exact(second, digits)
        if first == second or texts[0] != texts[1]:
            break
    return texts


def format_rounded(value: Real, digits: int = 4) -> str:
    return _format_decimal(Decimal(f"{value + 0.0:.{digits}g}").normalize())


def round_decimals(value: Fraction, decimal_count: int) -> Decimal:
    """To `decimal_count` decimals, or to three significant digits if that keeps more."""
    context = Context(60, ROUND_HALF_UP)
    decimal = context.divide(value.numerator, value.denominator)
    context.prec = min(15, max(3, decimal.adjusted() + 1 + decimal_count))
    return context.normalize(decimal)


def format_decimals(value: Fraction, decimal_count: int) -> str:
    return _format_decimal(round_decimals(value, decimal_count))


def format_compact(value: float) -> str:
    """About six characters, for values that change too quickly for their cells to resize."""
    if 0.001 <= abs(value) < 10_000 or not value:
        return format_rounded(round(value, 3), 4 if abs(value) >= 1 else 3)
    text = f"{value:.1e}" if abs(value) > 1 else f"{value:.0e}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")


def format_cell(value: Real | str) -> str:
    """Short enough for a matrix cell."""
    if isinstance(value, str):
        return value
    text = format_exact(value, 4)
    exact = _convert_to_fraction(value)
    return text if len(text) <= 8 or exact.denominator == 1 else _format_truncated(exact, 3)


def format_label(label: int) -> str:
    return "+1" if label > 0 else "−1"


def format_operand(value: Real) -> str:
    """In brackets if it is negative or a fraction."""
    text = format_exact(value)
    return f"({text})" if value < 0 or "/" in text else text


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _elide_terms(term_count: int, format_term: Callable[[int], str], max_terms: int) -> list[str]:
    """All the terms; or else the first two and the last, or two from the middle of an image."""
    if term_count <= max_terms:
        return [format_term(index) for index in range(term_count)]
    if side := find_square_side(term_count):  # perhaps an image, whose corners are 0 in every point
        index = side * (side // 2) + side // 2 - 2
        return ["⋯", format_term(index), format_term(index + 1), "⋯"]
    return [format_term(0), format_term(1), "⋯", format_term(term_count - 1)]


def format_vector(values: Sequence[Real], max_terms: int = 4) -> str:
    return f"({', '.join(_elide_terms(len(values), lambda j: format_exact(values[j]), max_terms))})"


def format_dot_product(w: Sequence[Real], x: Sequence[Real], bias: Real | None, max_terms: int = 4) -> str:
    """2×3 + (−1)×4 + 0.5"""
    terms = _elide_terms(len(w), lambda j: f"{format_operand(w[j])}×{format_operand(x[j])}", max_terms)
    return " + ".join(terms if bias is None else [*terms, format_operand(bias)])


def format_linear_form(
    terms: Iterable[tuple[Real, str]], format_number: Callable[[Real], str] = format_exact
) -> str:
    """2x₁ − x₂ + 3, from (coefficient, symbol) pairs."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            magnitude = format_number(-coefficient if coefficient < 0 else coefficient)
            if symbol and magnitude == "1":
                magnitude = ""
            elif symbol and ("/" in magnitude or "e" in magnitude):
                magnitude = f"({magnitude})"
            sign = (" − " if text else "−") if coefficient < 0 else " + " if text else ""
            text += f"{sign}{magnitude}{symbol}"
    return text or "0"


def convert_to_latex(text: str) -> str:
    """For mathematics mode."""
    return re.sub(r"e(-?\d+)", r"\\cdot 10^{\1}", text.translate(LATEX_SYMBOLS))


def escape_latex(text: str) -> str:
    """For text mode."""
    return text.translate(LATEX_ESCAPES)
