"""The agents that the rules of Acuña & Schrater's study play."""

from humansearch.study.bandits.settings import Agent, Bandits


def agent(bandits: Bandits, name: str) -> Agent:
    """Without its label, which cannot change how it plays."""
    return bandits.agents[name].changed({"label": ""})


def cohort_size(bandits: Bandits, most: int | None) -> int:
    return min(bandits.cohort.agents, most or bandits.cohort.agents)
