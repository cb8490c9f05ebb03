"""How a part's settings say what a key may name. config_names.py checks it."""


class Among(str):
    """In `Annotated`: the path of a mapping in the config, or one of `config_names.known_names`."""
