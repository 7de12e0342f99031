"""The rule and the arithmetic of each value, as text."""

from collections.abc import Iterable
from fractions import Fraction

from perceptron_app.model.symbols import format_subscript
from perceptron_app.pages.network.backprop.evaluation import NetworkEvaluation
from perceptron_app.pages.network.backprop.values import GRADIENT_KINDS, ValueKey, format_index
from perceptron_app.pages.parts.chain_rule import ACTIVATION_FORMULAS, ChainStep, describe_gradient
from perceptron_app.view.formatting import Real, format_decimals, round_decimals
from perceptron_core.exact import to_fraction

FINITE_DIFFERENCE_DECIMALS = 10  # later digits are rounding error
# With {} for z, and for a.
ACTIVATION_ARITHMETIC = {
    "identity": "{}",
    "threshold": "1 if {} > 0, else 0",
    "sigmoid": "1/(1 + exp(−{}))",
    "tanh": "tanh {}",
    "relu": "max(0, {})",
}
SLOPE_FORMULAS = {"sigmoid": ("a(1 − a)", "{0}×(1 − {0})"), "tanh": ("1 − a²", "(1 − {0}²)")}
START_TEXT = ChainStep(
    "Start",
    "Values go forward to the loss; gradients come back; then each weight takes a step.",
    "Press Step to work out one value at a time.",
)

type Wording = tuple[str, str]  # the rule, and the expression in numbers


def format_numeric_gradient(evaluation: NetworkEvaluation, key: ValueKey) -> str:
    """Empty unless `key` is a δ or a gradient."""
    if key.kind not in GRADIENT_KINDS:
        return ""
    value = evaluation.exercise.get_numeric_gradient(key)
    value = value if abs(value) > 1e-7 else round(value, FINITE_DIFFERENCE_DECIMALS)
    return format_decimals(to_fraction(value), evaluation.exercise.scene.decimals)


class StepWriter:
    def __init__(self, evaluation: NetworkEvaluation, key: ValueKey) -> None:
        self._evaluation, self._exercise, self._key = evaluation, evaluation.exercise, key
        self._scene, self._layer = evaluation.exercise.scene, key.layer
        self._activation = self._exercise.get_activation(key.layer)
        self._is_rounded = False

    def _format_number(self, value: Real) -> str:
        exact = to_fraction(value) if isinstance(value, float) else Fraction(value)
        self._is_rounded |= round_decimals(exact, self._scene.decimals) != exact
        return format_decimals(exact, self._scene.decimals)

    def _format_operand(self, value: Real) -> str:
        return f"({self._format_number(value)})" if value < 0 else self._format_number(value)

    def _format_products(self, first: Iterable[Real], second: Iterable[Real]) -> str:
        pairs = zip(first, second, strict=True)
        return " + ".join(f"{self._format_operand(a)}×{self._format_operand(b)}" for a, b in pairs)

    def _describe_input(self) -> Wording:
        exercise, (j,) = self._exercise, self._key.position
        title, trainer = exercise.problem.input_titles[j], exercise.problem.trainer
        if not self._scene.standardise:
            x1, x2 = map(self._format_number, exercise.x)
            return f"Input {j + 1} is derived from the point x = ({x1}, {x2}).", title
        value, mean, deviation = (
            self._format_operand(each[j]) for each in (exercise.features, trainer.mean, trainer.deviation)
        )
        return (
            f"Standardise {title}: subtract its mean, and divide by its deviation.",
            f"({value} − {mean})/{deviation}",
        )

    def _describe_score(self) -> Wording:
        (W, b), (i,) = self._evaluation.layers[self._layer], self._key.position
        terms = self._format_products(W[i], self._evaluation.inputs[self._layer])
        rule = (
            f"Unit {i + 1} of layer {self._layer + 1} multiplies each input by its weight, and adds its bias."
        )
        return rule, f"{terms} + {self._format_operand(b[i])}"

    def _describe_output(self) -> Wording:
        z, (i,) = self._evaluation.scores[self._layer], self._key.position
        if self._activation == "softmax":
            terms = [f"exp({self._format_number(score)})" for score in z]
            return (
                "Softmax turns the scores into probabilities: a = exp(z)/Σ exp(z).",
                f"{terms[i]}/({' + '.join(terms)})",
            )
        rule = f"The unit’s output is a = φ(z), with φ(z) = {ACTIVATION_FORMULAS[self._activation].function}."
        format_z = self._format_operand if self._activation in ("sigmoid", "tanh") else self._format_number
        return rule, ACTIVATION_ARITHMETIC[self._activation].format(format_z(z[i]))

    def _describe_loss(self) -> Wording:
        evaluation, scene = self._evaluation, self._scene
        a, targets = evaluation.inputs[-1], evaluation.targets
        if scene.loss_name == "squared":
            pairs = zip(targets, a, strict=True)
            terms = " + ".join(f"½({self._format_number(t)} − {self._format_operand(o)})²" for t, o in pairs)
            rule = "The squared error compares each output with its target: L = ½Σ(t − a)²"
        elif scene.loss_name == "log":
            rule = "The log loss is L = −ln a if t = 1, and L = −ln(1 − a) if t = 0"
            terms = ("−ln {}" if targets[0] else "−ln(1 − {})").format(self._format_number(a[0]))
            if not targets[0] and a[0] > 0.99:  # 1 − a would have lost its digits
                terms = f"ln(1 + exp({self._format_number(evaluation.scores[-1][0])}))"
                rule += ", which equals ln(1 + exp(z))"
        else:
            rule = "The cross-entropy is −ln of the probability of the right class: L = −Σ t ln a"
            terms = f"−ln {self._format_number(a[self._exercise.label])}"
        if scene.l1 or scene.l2:
            rule += f", plus the penalty {scene.l1:g}·Σ|W| + ½·{scene.l2:g}·ΣW²"
            terms += f" + {self._format_number(evaluation.penalty)}"
        return f"{rule}.", terms

    def _describe_delta(self) -> Wording:
        evaluation, k, (i,) = self._evaluation, self._layer, self._key.position
        a = evaluation.inputs[k + 1][i]
        if k == len(evaluation.layers) - 1:
            upstream = f"{self._format_number(a)} − {self._format_operand(evaluation.targets[i])}"
            if self._scene.loss_name != "squared":
                return (
                    f"δ is ∂L/∂z. For the {self._activation} with this loss, it is simply δ = a − t.",
                    upstream,
                )
            rule = "δ is ∂L/∂z. At an output, δ = (a − t) × φ′(z)"
        else:
            upstream = self._format_products(
                evaluation.layers[k + 1][0][:, i], evaluation.get_array("delta", k + 1)
            )
            rule = "A hidden unit gathers the δ of the units that it feeds, through the old weights: δ = (Σ Wδ) × φ′(z)"
        if self._activation in SLOPE_FORMULAS:
            formula, arithmetic = SLOPE_FORMULAS[self._activation]
            slope = arithmetic.format(self._format_operand(a))
            if evaluation.slopes[k][i] < 0.01:  # the rounded a does not determine it
                slope = self._format_number(evaluation.slopes[k][i])
        else:
            formula, slope = (
                ACTIVATION_FORMULAS[self._activation].derivative,
                self._format_number(evaluation.slopes[k][i]),
            )
        return f"{rule}, with φ′(z) = {formula}.", f"({upstream})×{slope}"

    def _describe_weight_gradient(self) -> Wording:
        evaluation, k, (i, j) = self._evaluation, self._layer, self._key.position
        source = ValueKey("a", k - 1, (j,)).name if k else self._exercise.problem.input_symbols[j]
        rule = f"A weight’s gradient is the δ of its unit times its input: {ValueKey('delta', k, (i,)).name} × {source}"
        terms = self._format_products([evaluation.get_array("delta", k)[i]], [evaluation.inputs[k][j]])
        w, (l1, l2) = evaluation.layers[k][0][i, j], evaluation.strengths
        if l1:
            rule, terms = (
                f"{rule} + L1 × sign(W)",
                f"{terms} + {self._format_products([l1], [(w > 0) - (w < 0)])}",
            )
        if l2:
            rule, terms = f"{rule} + L2 × W", f"{terms} + {self._format_products([l2], [w])}"
        return f"{rule}.", terms

    def _describe_bias_gradient(self) -> Wording:
        return "A bias is simply added to z, so its gradient is the unit’s δ.", self._key._replace(
            kind="delta"
        ).name

    def _describe_update(self) -> Wording:
        evaluation, key, is_bias = self._evaluation, self._key, self._key.kind == "new_b"
        letter, old_value = "Wb"[is_bias], evaluation.layers[key.layer][is_bias][key.position]
        if evaluation.frozen_flags[key.layer][is_bias][key.position]:
            name = f"{letter}{format_subscript(key.layer + 1)}{format_index(key.position)}"
            return f"{name} is frozen, so it stays as it is.", ""
        step = self._format_products(
            [evaluation.learning_rate], [evaluation[key._replace(kind="db" if is_bias else "dW")]]
        )
        return (
            f"Step against the gradient: new {letter} = {letter} − η × ∂L/∂{letter}.",
            f"{self._format_number(old_value)} − {step}",
        )

    def _describe_new_loss(self) -> Wording:
        before, after = self._evaluation[ValueKey("L")], self._evaluation[self._key]
        is_same = abs(after - before) <= 1e-12 * abs(before)  # `after` is computed in floats
        losses = [
            format_decimals(loss, self._scene.decimals) for loss in ([before] if is_same else [before, after])
        ]
        change = (
            "stayed at" if is_same else "fell from" if after < before else "rose, as η is too large, from"
        )
        return (
            f"A second forward pass uses the new weights. This point’s loss {change} {' to '.join(losses)}.",
            "",
        )

    def _write_remark(self) -> str:
        evaluation, key = self._evaluation, self._key
        if key.kind not in GRADIENT_KINDS:
            return ""
        remark = f"Finite difference: {format_numeric_gradient(evaluation, key)}."
        if key.kind == "delta" and key.layer in evaluation.upstream_gradients:
            z, slope = evaluation.scores[key.layer][key.position], evaluation.slopes[key.layer][key.position]
            if (state := describe_gradient(self._activation, z, slope)) not in ("", "on"):
                remark += f" ({state[0].upper()}{state[1:]}.)"
        return remark

    def write_step(self) -> ChainStep:
        key = self._key
        rule, expression = {
            "x": self._describe_input,
            "z": self._describe_score,
            "a": self._describe_output,
            "L": self._describe_loss,
            "delta": self._describe_delta,
            "dW": self._describe_weight_gradient,
            "db": self._describe_bias_gradient,
            "new_W": self._describe_update,
            "new_b": self._describe_update,
            "new_L": self._describe_new_loss,
        }[key.kind]()
        value = self._evaluation[key]
        result = self._format_number(float(f"{float(value):.13g}") if key.kind == "new_L" else value)
        left_side = f"{key.name} = {expression}" if expression not in ("", result) else key.name
        return ChainStep(
            key.direction,
            rule,
            f"{left_side} {'≈' if self._is_rounded else '='} {result}",
            self._write_remark(),
        )
