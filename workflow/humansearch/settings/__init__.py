"""The config as typed sections. An attribute's docstring is its entry in config/README.md.

config/config.yaml holds the defaults of the sections. Only the entries of a list of datasets,
models or variants have defaults here, so no setting has two.
"""
