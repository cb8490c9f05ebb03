"""The model interface, and the models."""
