"""The chain rule as text with real numbers, one step at a time."""

from perceptron_app.model.scenes.layer import LayerScene
from perceptron_app.model.symbols import format_subscript
from perceptron_app.pages.layer.evaluation import LayerEvaluation
from perceptron_app.pages.parts.chain_rule import ACTIVATION_FORMULAS, ChainStep, Formula, Fractions
from perceptron_app.view.formatting import (
    format_dot_product,
    format_exact,
    format_operand,
    format_vector,
)

FIRST_WEIGHT_STEP = 7  # from this step on, each step shows one row of ∂L/∂W


LOSS_FORMULAS = {
    "given": Formula("Σ tᵢaᵢ", "t, the upstream gradient that you typed"),
    "squared": Formula("½ Σ (aᵢ − tᵢ)²", "a − t"),
    "log": Formula("Σ ln(1 + exp(−tᵢaᵢ))", "−t σ(−ta)"),
}


def _format_values(values: Fractions) -> str:
    return format_vector(values.tolist(), 6)


def describe_row_sum(scene: LayerScene, evaluation: LayerEvaluation, row: int) -> str:
    weights, x, bias = scene.W[row], scene.x, scene.b[row]
    if "absorbed" in scene.show:
        terms = format_dot_product([*weights, bias], [*x, 1], None, 7)
    else:
        terms = format_dot_product(weights, x, bias, 6)
    return f"z{format_subscript(row + 1)} = {terms} = {format_exact(evaluation.z[row])}"


def describe_chain_step(scene: LayerScene, evaluation: LayerEvaluation, step: int) -> ChainStep:
    activation, loss = ACTIVATION_FORMULAS[scene.activation], LOSS_FORMULAS[scene.loss]
    row = step - FIRST_WEIGHT_STEP
    if 0 <= row < len(scene.b):
        i = format_subscript(row + 1)
        return ChainStep(
            "Backward",
            f"∂L/∂W is the outer product z̄xᵀ: row {row + 1} is x, scaled by z̄{i} = ∂L/∂z{i}.",
            f"{format_operand(evaluation.dz[row])}×{_format_values(evaluation.x)} = {_format_values(evaluation.dW[row])}",
        )
    if row >= 0:
        first_sum = format_dot_product(evaluation.W[:, 0].tolist(), evaluation.dz.tolist(), None, 6)
        return ChainStep(
            "Backward",
            "∂L/∂x = Wᵀz̄: each input gathers the gradients of the outputs that it fed, down its column of W.",
            f"∂L/∂x₁ = {first_sum}, and likewise for the rest: ∂L/∂x = {_format_values(evaluation.dx)}",
        )
    factors = zip(evaluation.da, evaluation.derivative, strict=True)
    products = ", ".join(f"{format_operand(da)}×{format_operand(derivative)}" for da, derivative in factors)
    return [
        ChainStep(
            "Start",
            "Values go forward along the top; then gradients come back along the bottom.",
            "Press Step to go one link at a time.",
        ),
        ChainStep(
            "Forward",
            "z = Wx + b. The layer keeps x for the way back.",
            f"z = {_format_values(evaluation.z)}",
        ),
        ChainStep(
            "Forward",
            f"a = φ(z), entry by entry, with φ(z) = {activation.function}.",
            f"a = {_format_values(evaluation.a)}",
        ),
        ChainStep(
            "Forward",
            f"The loss is one number: L = {loss.function}, with t = {_format_values(evaluation.target)}.",
            f"L = {format_exact(evaluation.loss)}",
        ),
        ChainStep(
            "Backward",
            f"How L answers to each output: ∂L/∂a = {loss.derivative}.",
            f"∂L/∂a = {_format_values(evaluation.da)}",
        ),
        ChainStep(
            "Backward",
            f"Through the activation: z̄ = ∂L/∂z = ∂L/∂a × φ′(z), with φ′(z) = {activation.derivative}.",
            f"z̄ = ({products}) = {_format_values(evaluation.dz)}",
        ),
        ChainStep(
            "Backward", "b is simply added to z, so ∂L/∂b = z̄.", f"∂L/∂b = {_format_values(evaluation.db)}"
        ),
    ][step]
