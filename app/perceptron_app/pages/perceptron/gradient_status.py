"""How a run of Adaline or logistic regression ends. It never stops by itself, but it can diverge."""

from perceptron_app.view.formatting import format_count, format_exact, format_rounded
from perceptron_app.view.status import render_limit_status, render_status
from perceptron_core.perceptron.gradient_run import GradientRun


def render_gradient_status(run: GradientRun, error_count: int) -> str:
    if run.divergence:
        stable_rate = format_rounded(run.estimate_stable_learning_rate(), 1)
        return render_status(
            f"Diverged after {format_count(run.steps, 'step')}: with η = {format_exact(run.learning_rate)}, "
            f"the updates overshoot more and more. Try η = {stable_rate} (under Problem).",
            "error",
        )
    epochs = format_count(run.steps // max(1, run.steps_per_epoch), "epoch")
    return render_limit_status(len(run.X), epochs, error_count)
