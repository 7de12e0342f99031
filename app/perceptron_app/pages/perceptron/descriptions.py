"""The arithmetic of a step and the equation of the line, as text with exact numbers."""

import math
from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from perceptron_app.model.feature_maps import FeatureName, list_feature_titles
from perceptron_app.model.scenes.perceptron import PerceptronScene
from perceptron_app.model.symbols import format_subscript, list_symbols
from perceptron_app.pages.perceptron.trace import format_row_numbers
from perceptron_app.view.formatting import (
    format_count,
    format_exact,
    format_linear_form,
    format_operand,
    format_rounded,
    format_vector,
)
from perceptron_app.view.notation import Notation
from perceptron_app.view.templating import render_macro
from perceptron_core import Run, Step, Unit
from perceptron_core.exact import to_fraction

TEMPLATE = "perceptron/frame.html"


def _describe_prediction(step: Step, notation: Notation) -> str:
    output = f"{'o = ' if notation.uses_error else ''}{notation.format_label(step.prediction)}"
    if not step.prediction:
        return (
            f"{'so it is on the line' if step.before.weights.any() else 'a tie'}, which counts as a mistake"
        )
    prediction = f"{'so it' if step.exact_z else 'a tie, which'} predicts {output}"
    if step.is_update and not step.mistake and notation.conventions.margin:
        return f"{prediction}, but within the margin of {format_exact(notation.conventions.margin)}"
    return prediction


def _list_changes(step: Step, scene: PerceptronScene, notation: Notation) -> list[tuple[str, str]]:
    """The sum and the result for w, and for a learnt bias."""
    (*w, b), (*new_w, new_b) = step.before.exact, step.after.exact
    eta = format_operand(scene.learning_rate)
    if scene.batch:
        rate = to_fraction(scene.learning_rate)
        sums = [
            (after - before) / rate for after, before in zip(step.after.exact, step.before.exact, strict=True)
        ]
        w_change, b_change = (
            f"{eta}×{format_vector(sums[:-1], notation.max_terms)}",
            f"{eta}×{format_operand(sums[-1])}",
        )
    else:
        b_change = f"{eta}×{notation.format_factor(step.y, step.factor)}"
        w_change = f"{b_change}×{format_vector(step.x.tolist(), notation.max_terms)}"
    old_text, new_text = (format_vector(each, notation.max_terms) for each in (w, new_w))
    changes = [(f"w ← {old_text} + {w_change} =", new_text)]
    if scene.fit_bias:
        changes.append((f"{notation.format_bias_update(b, b_change)} =", notation.format_bias(new_b)))
    return changes


def describe_step(step: Step, scene: PerceptronScene, notation: Notation) -> Markup:
    if scene.batch:
        subject = render_macro(TEMPLATE, "batch_subject", step, format_row_numbers(step.rows), notation)
    else:
        score = notation.format_score(step.before.exact, step.x.tolist())
        subject = render_macro(
            TEMPLATE, "point_subject", step, score, _describe_prediction(step, notation), notation
        )
    changes = _list_changes(step, scene, notation) if step.is_update else []
    if scene.is_gradient_rule:
        return render_macro(
            "perceptron/gradient_step.html", "describe_step", step, subject, changes, notation
        )
    return render_macro(TEMPLATE, "step_description", step, subject, changes)


def describe_start(scene: PerceptronScene, notation: Notation, error_count: int) -> Markup:
    point_count = len(scene.points)
    if not point_count:
        state = "There are no points to learn from."
    elif error_count:
        state = f"It gets {error_count:,} of {format_count(point_count, 'point')} wrong (ringed)."
    else:
        state = "It gets every point right."
    return render_macro(TEMPLATE, "start_description", scene, notation, state)


def format_equations(unit: Unit, notation: Notation, features: Sequence[FeatureName] = ()) -> list[str]:
    """The boundary as z = 0 and, for up to two features, solved for one coordinate."""
    *w, b = unit.exact
    if not any(w):
        return ["No line: w = 0", f"z = {format_exact(b)} everywhere"]
    if features:
        titles = (f"({title})" if "+" in title else title for title in list_feature_titles(features))
        symbols = (
            *list_symbols("x", 2),
            *(f" {title}" if title[:3] == "sin" else title for title in titles),
            "",
        )
        return [f"{format_linear_form(zip(unit.exact, symbols, strict=True))} = 0", ""]
    if len(w) > 2:
        return [f"{notation.score_formula} = 0", ""]
    terms = [*zip(w, list_symbols("x", len(w)), strict=True), (b, "")]
    return [f"{format_linear_form(terms)} = 0", format_solved_form(w, b)]


def format_solved_form(w: Sequence[Fraction], b: Fraction) -> str:
    """x₂ = slope × x₁ + intercept, or x₁ = c."""
    if len(w) == 1 or w[1] == 0:
        symbol, terms = "x₁", [(-b / w[0], "")]
    else:
        symbol, terms = "x₂", [(-w[0] / w[1], "x₁"), (-b / w[1], "")]
    exact = format_linear_form(terms, lambda value: format_exact(value, max_denominator=50))
    return (
        f"{symbol} ≈ {format_linear_form(terms, format_rounded)}" if "…" in exact else f"{symbol} = {exact}"
    )


def describe_position(x: Sequence[float], run: Run, step: int, notation: Notation) -> Markup:
    unit = run.at(step)
    z, norm = run.compute_score(unit, x), math.hypot(*unit.weights)
    distance = float(z) / norm if norm and not notation.is_mapped else None
    label = run.predict_label(z)
    return render_macro(
        TEMPLATE, "probe", x[:2], z, notation.format_label(label) if label else "none (a tie)", distance
    )


def render_neuron(step: Step | None, unit: Unit, notation: Notation) -> Markup:
    *w, b = (step.before if step else unit).exact
    inputs = [
        (
            f"{'φ' if notation.is_mapped else 'x'}{format_subscript(j + 1)}",
            format_exact(step.x[j]) if step else "",
            f"w{format_subscript(j + 1)}",
            format_exact(w[j]),
        )
        for j in (range(len(w)) if len(w) <= 4 else (0, 1, len(w) - 1))
    ]
    if len(w) > 4:
        inputs.insert(2, ("⋯", "", "", ""))
    z, label, caption = "?", "?", "Press Step to feed it a point."
    if step:
        z, label = format_exact(step.exact_z), notation.format_label(step.prediction)
        caption = f"Point {step.row + 1:,}, with the weights from before this step."
    bias, bias_text = notation.bias, ("", "")
    if notation.has_bias and bias.constant_input:
        inputs.insert(0, ("x₀", bias.constant_input.strip("()"), bias.symbol, notation.format_bias(b)))
    elif notation.has_bias:
        bias_text = f"{'+' if bias.sign > 0 else '−'} {bias.symbol}", notation.format_bias(b)
    return render_macro(
        TEMPLATE,
        "neuron",
        inputs,
        *bias_text,
        z,
        label,
        "output o" if notation.uses_error else "prediction",
        caption,
    )


def format_caption(update_count: int, unit: Unit, error_count: int, notation: Notation) -> str:
    updates, errors = format_count(update_count, "update"), format_count(error_count, "error")
    return f"{updates}:   {notation.format_parameters(unit.exact)},   {errors}"
