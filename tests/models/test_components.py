import numpy as np
import pytest

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.pipeline.config_check import over_defaults
from humansearch.pipeline.planning import planned_setups
from humansearch.study.planning.design import Design

HEAD = "import jax.numpy as jnp\n\ndef mine(history, belief):\n    "


def design_with(path, function="mine"):
    config = over_defaults(
        {
            "components": {"mine": f"{path}:{function}"},
            "models": {
                "general": {"components": ["reward", "mine", "local"]},
                "local": {"family": "general", "components": ["local"]},
            },
            "plan": {
                "rivals": ["local"],
                "theta": {"reward": 6, "mine": 3},
                "task": {"width": 5, "height": 4},
                "rounds": [30],
                "choices": [10],
            },
        }
    )
    return Design(config.plan, planned_setups(config), config.seed)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return history.indicator(history.tiles)", "looks at later trials"),
        ("return belief.mean * history.rewards.max()", "looks at later trials"),
        ("return belief.mean / len(history.tiles)", "length of the round"),
        ("return jnp.cumsum(belief.mean, axis=0)", "earlier rows of the belief"),
        ("return belief.mean / belief.mean", "NaN or infinity in row 0"),
        ("return belief.mean.T", r"returns the shape \(20, 12\)"),
        ("return history.colour", "At line 4: AttributeError"),
    ],
)
def test_a_faulty_component_is_refused_with_the_reason(tmp_path, body, reason):
    (tmp_path / "mine.py").write_text(HEAD + body)
    with pytest.raises(StudyError, match=reason):
        Estimator.of(design_with(tmp_path / "mine.py").setups["general"])


def test_the_example_component_is_played_and_recovered(root):
    design = design_with(root / "resources/example/component.py", "far_from_worst")
    assert design.main.model.components == ("reward", "mine", "local")
    truth = design.population([str(n) for n in range(16)])
    fits = design.main.fit_table(design.play(design.main, truth, design.ranges))
    found = fits["theta_mine"] / fits["range_mine"] * design.ranges["mine"]
    errors = found.to_numpy() - truth["mine"].to_numpy()
    assert abs(errors.mean()) < 4 * errors.std() / np.sqrt(len(errors))
    assert np.corrcoef(found, truth["mine"])[0, 1] > 0.8
