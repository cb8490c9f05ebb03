"""The code that a config names, ours or a user's, with the fingerprint that reruns its rules."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from humansearch.errors import StudyError
from humansearch.io.user_files import files_of, short_names
from humansearch.runner.fingerprint import fingerprint, libraries_of, of_ours
from humansearch.runner.record import sha256_of
from humansearch.settings.setups import Code

# A user's model may be one of these with a part replaced.
PUBLIC_MODELS = {
    "GeneralModel": "humansearch.models.general.model",
    "UcbModel": "humansearch.models.ucb",
}


def digest(path: str) -> str:
    """So that a changed file reruns its rules, whatever its date."""
    try:
        return sha256_of(path)
    except OSError as error:
        raise StudyError(f"{path} cannot be read ({error.strerror}). Check the path.") from None


def digest_of_files(path: str) -> str:
    """Of a dataset's files, and of the names that people may take from them."""
    files = files_of(path)
    named = zip(short_names(files), map(digest, map(str, files)), strict=True)
    return hashlib.sha256(repr(list(named)).encode()).hexdigest()


def code_of(reference: str, ours_too: bool = True) -> Code:
    """From FILE.py:NAME or module:NAME. The fingerprint covers the code and libraries it imports.
    Only a rule needs that of `ours_too`; a user's tells its versions apart in a notebook."""
    place, _, name = reference.rpartition(":")
    if place.startswith("humansearch."):
        version = f"{of_ours(place)} with {libraries_of(place)}" if ours_too else ""
        return Code(place=place, name=name, fingerprint=version)
    path = Path(place).resolve()
    module, root, package = path.stem, path.parent, None
    if not place.endswith(".py"):
        module, package = place, place.partition(".")[0]
        if not (found := package and find_spec(package)) or not found.origin:
            raise StudyError(
                f"There is no module {place}. Install it, or name a file, as in FILE.py:{name}."
            )
        root = Path(found.origin).parents[1 if found.submodule_search_locations else 0]
    try:
        version = fingerprint(module, root=root, package=package, public=PUBLIC_MODELS)
    except (SyntaxError, ValueError) as error:
        raise StudyError(f"{place} is not valid Python: {error}.") from None
    return Code(place=place, name=name, fingerprint=version)
