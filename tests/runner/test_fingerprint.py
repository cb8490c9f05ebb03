from importlib.metadata import version

import pytest

from humansearch.runner.code import code_of
from humansearch.runner.fingerprint import (
    KEPT,
    _installed,
    _read_ours,
    fingerprint,
    libraries_of,
    of_ours,
)

FILES = {
    "__init__.py": "",
    "step.py": "import os\nfrom package import direct\n",
    "direct.py": "def f():\n    from package.indirect import x\n    return x\n",
    "indirect.py": "import package.step\nx = 1\n",
    "unrelated.py": "y = 1\n",
}


@pytest.mark.parametrize(
    ("file", "text", "changes"),
    [
        ("indirect.py", "import package.step\nx = 2\n", True),
        ("__init__.py", "z = 1\n", True),
        ("indirect.py", '"""Words."""\nimport package.step\n\n# More words.\nx = (1)\n', False),
        ("unrelated.py", "y = 2\n", False),
    ],
)
def test_only_code_that_a_step_can_reach_counts(tmp_path, file, text, changes):
    (tmp_path / "package").mkdir()
    for name, source in FILES.items():
        (tmp_path / "package" / name).write_text(source)
    before = fingerprint("package.step", root=tmp_path)
    (tmp_path / "package" / file).write_text(text)
    assert (fingerprint("package.step", root=tmp_path) != before) == changes


@pytest.mark.parametrize(("package", "changes"), [("step", False), (None, True)])
def test_a_library_beside_the_package_is_not_part_of_it(tmp_path, package, changes):
    (tmp_path / "step.py").write_text("import library\n")
    (tmp_path / "library.py").write_text("x = 1\n")
    before = fingerprint("step", root=tmp_path, package=package)
    (tmp_path / "library.py").write_text("x = 2\n")
    assert (fingerprint("step", root=tmp_path, package=package) != before) == changes


@pytest.fixture
def in_a_new_run(tmp_path, monkeypatch):
    """Writes a module into a stand-in for workflow/, and gives the fingerprint of a step there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("humansearch.runner.fingerprint.PACKAGE_PARENT", tmp_path)
    monkeypatch.setattr("humansearch.runner.fingerprint._task_kinds", lambda: ["grid", "bandit"])

    def forget():
        for cached in (_installed, _read_ours, libraries_of, of_ours):
            cached.cache_clear()

    def run(file, source, step="humansearch.step"):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(source)
        forget()
        return of_ours(step)

    yield run
    forget()


def test_kept_digests_give_the_same_fingerprint_and_follow_an_edit(in_a_new_run):
    step = "humansearch/step.py"
    first = in_a_new_run(step, "x = 1")
    assert not KEPT.exists()
    KEPT.parent.mkdir()
    assert in_a_new_run(step, "x = 1") == first
    assert len(list(KEPT.iterdir())) == 1
    assert in_a_new_run(step, "x = 1") == in_a_new_run(step, "x = (1)") == first
    assert in_a_new_run(step, "x = 2") != first


@pytest.mark.parametrize(
    ("file", "changes"),
    [
        ("benchmarks/plain.py", True),
        ("humansearch/fast.py", True),
        ("humansearch/tasks/grid/plots.py", True),
        ("humansearch/tasks/bandit/plots.py", True),
        ("humansearch/tasks/bandit/wording.py", False),
        ("library.py", False),
    ],
)
def test_a_step_reaches_both_our_packages_and_each_tasks_module(in_a_new_run, file, changes):
    source = "import library, benchmarks.plain, humansearch.fast\ntask_module(task, 'plots').f()"
    in_a_new_run("benchmarks/step.py", source)
    before, after = (in_a_new_run(file, f"x = {n}", "benchmarks.step") for n in (1, 2))
    assert (before != after) == changes


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("if x > 1:\n    raise Error(f'{x} is far too' ' large for {y}.')\ny = 'a'", False),
        ("if x > 2:\n    raise Error('Too large.')\ny = 'a'", True),
        ("if x > 1:\n    raise Other('Too large.')\ny = 'a'", True),
        ("if x > 1:\n    raise Error('Too large.')\ny = 'b'", True),
    ],
)
def test_only_the_text_inside_a_raise_is_left_out(in_a_new_run, source, changes):
    before = in_a_new_run(
        "humansearch/step.py", "if x > 1:\n    raise Error('Too large.')\ny = 'a'"
    )
    assert (in_a_new_run("humansearch/step.py", source) != before) == changes


def test_a_steps_libraries_are_those_of_all_that_it_imports(in_a_new_run, monkeypatch):
    in_a_new_run("humansearch/mixture.py", "def f():\n    from sklearn.mixture import x")
    in_a_new_run("humansearch/step.py", "import os, yaml\nfrom humansearch import mixture")
    names = ("numpy", "scikit-learn", "scipy")
    assert libraries_of("humansearch.step") == ", ".join(f"{n} {version(n)}" for n in names)

    monkeypatch.setattr("humansearch.runner.fingerprint.LIBRARIES", {"sklearn": ["not-installed"]})
    libraries_of.cache_clear()
    assert libraries_of("humansearch.step") == ""


def test_a_users_model_follows_the_modules_of_ours_that_it_imports(in_a_new_run, tmp_path):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/mine.py").write_text("from humansearch.value_learning import RescorlaWagner")
    in_a_new_run("humansearch/value_learning.py", "import humansearch.rule")
    found = []
    for module, source in (("rule", "x = 1"), ("unrelated", "x = 1"), ("rule", "x = 2")):
        in_a_new_run(f"humansearch/{module}.py", source)
        found.append(code_of("lab/mine.py:Mine"))
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(
    ("library", "model"),
    [("jaxlib", "mine.py:Mine"), ("tinygp", "mine.py:Mine"), ("jaxlib", "humansearch.step:Model")],
)
def test_a_model_follows_its_libraries(in_a_new_run, tmp_path, monkeypatch, library, model):
    (tmp_path / "mine.py").write_text("import jax.numpy, tinygp")
    found = set()
    for number in ("1", "2"):
        folder = tmp_path / number / f"{library}-{number}.dist-info"
        folder.mkdir(parents=True)
        (folder / "METADATA").write_text(f"Name: {library}\nVersion: {number}\n")
        monkeypatch.syspath_prepend(folder.parent)
        in_a_new_run("humansearch/step.py", "import jax")
        found.add(code_of(model))
    assert len(found) == 2
