import pytest

from humansearch.runner.fingerprint import KEPT, _read_ours, fingerprint, of_ours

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
        _read_ours.cache_clear()
        of_ours.cache_clear()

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
