"""Every page and panel, for checks that must hold in all of them."""

BUTTONS_BY_TAB = [
    ("Perceptron", ["Step", "XOR", "Problem", "Rule", "Sheets", "Trace", "Finish", "Check my work", "Practice", "Geometry", "Weight space", "Convergence", "Why it stops", "Experiments", "Compare", "All", "Data", "Iris", "Share", "Close"]),
    ("Perceptron", ["XOR", "Features", "Dual form and kernels", "Finish", "Spiral", "Feature maps"]),
    ("Layer", ["A map of the plane", "A ReLU at z = −0.4", "Three inputs, two outputs", "Backward", "Finish", "Multiclass", "Step"]),
    ("Network", ["Step", "Hidden space", "Settings", "Examples", "A dead ReLU", "Examples", "No activation", "Examples", "Overfitting", "Examples", "Reading digits", "Hills", "Backprop", "Finish", "Check my work", "Back to training"]),
    ("Lessons", ["Check", "Continue the lesson", "Show me", "Continue the lesson"]),
]  # fmt: skip


def iterate_views(app):
    """Open each view in turn, and yield its name."""
    for tab, buttons in BUTTONS_BY_TAB:
        app.open_tab(tab)
        yield tab
        for name in buttons:
            app.click_buttons(name)
            yield f"{tab}, {name}"
