import pytest

from humansearch.runner.fingerprint import KEPT, _read_once, fingerprint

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


def test_kept_digests_give_the_same_fingerprint_and_follow_an_edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    step = tmp_path / "humansearch.py"

    def in_a_new_run(source):
        step.write_text(source)
        _read_once.cache_clear()
        return fingerprint("humansearch", root=tmp_path, package="humansearch")

    first = in_a_new_run("x = 1")
    assert not KEPT.exists()
    KEPT.parent.mkdir()
    assert in_a_new_run("x = 1") == first
    assert len(list(KEPT.iterdir())) == 1
    assert in_a_new_run("x = 1") == in_a_new_run("x = (1)") == first != in_a_new_run("x = 2")
