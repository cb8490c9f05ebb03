"""The particle filter in plain NumPy, which refits every particle's GP at every step."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Float, Int
from scipy import linalg, special

from humansearch.study.adaptation.particles.experiment import row
from humansearch.study.adaptation.particles.filter import HIGHEST, LOWEST, Cloud, Luck
from humansearch.study.adaptation.particles.playing import PlayedGrid
from humansearch.study.adaptation.particles.thompson import NUGGET
from humansearch.tasks.grid.task import GridTask

# For each particle: the weights of location and brightness, and then their length-scales.
Particles = Float[np.ndarray, "particles 4"]
Squared = Float[np.ndarray, "2 rows columns"]


def kernel(particles: Particles, squared: Squared) -> Float[np.ndarray, "*particles rows columns"]:
    weights, scales = particles[..., :2, None, None], particles[..., 2:, None, None]
    return (weights * np.exp(squared * (-0.5 / scales**2))).sum(axis=-3)


@dataclass(frozen=True)
class PlainFilter:
    """If `batched`, one NumPy call refits all the particles; otherwise a loop does."""

    task: GridTask
    threshold: float
    jitter: float
    noise_variance: float
    batched: bool = False

    def play(
        self, cloud: Cloud, boards: PlayedGrid, luck: Luck
    ) -> Int[np.ndarray, "grids entries"]:
        particles, chosen = np.concatenate(cloud.kernels).T, []
        for grid in range(len(boards.rewards)):
            board, draws = (row(each, grid) for each in (boards, luck))
            particles, tiles = self._play_grid(particles, board, draws)
            chosen.append(tiles)
        return np.array(chosen)

    def _play_grid(
        self, particles: Particles, board: PlayedGrid, luck: Luck
    ) -> tuple[Particles, list]:
        task, count, brightness = self.task, len(particles), board.features[0]
        apart = [task.euclidean_distances() / task.longest_step, brightness[:, None] - brightness]
        squared = np.square(apart)
        rewards = (np.asarray(board.rewards) - task.reward_centre) / task.reward_scale
        seen: list[int] = []
        weights, counted = np.full(count, 1 / count), np.zeros(count)
        for step in range(len(luck.pick)):
            now = row(luck, step)
            particle = particles[_by_weight(weights, now.pick)]
            seen.append(self._thompson(particle, squared, seen, rewards, board, now))
            near = squared[:, seen][:, :, seen]
            weights = special.softmax(self.evidence(particles, near, rewards[seen]) - counted)
            if 1 / np.square(weights).sum() < self.threshold * count:
                parents = _by_weight(weights, (np.arange(count) + now.offset) / count)
                particles = self._jittered(particles[parents], now)
                weights = np.full(count, 1 / count)
                counted = self.evidence(particles, near, rewards[seen])
        return particles, seen

    def evidence(
        self, particles: Particles, squared: Squared, rewards: Float[np.ndarray, "seen"]
    ) -> Float[np.ndarray, "particles"]:
        """The log marginal likelihood, less a constant."""
        noise = self.noise_variance * np.eye(len(rewards))
        if self.batched:
            roots = np.linalg.cholesky(kernel(particles, squared) + noise)
            whitened = np.linalg.solve(roots, rewards)
            return -np.square(whitened).sum(-1) / 2 - np.log(roots.diagonal(0, 1, 2)).sum(-1)
        found = []
        for particle in particles:
            root = np.linalg.cholesky(kernel(particle, squared) + noise)
            whitened = linalg.solve_triangular(root, rewards, lower=True, check_finite=False)
            found.append(-whitened @ whitened / 2 - np.log(root.diagonal()).sum())
        return np.array(found)

    def _thompson(
        self,
        particle: Float[np.ndarray, "4"],
        squared: Squared,
        seen: list[int],
        rewards: Float[np.ndarray, "tiles"],
        board: PlayedGrid,
        luck: Luck,
    ) -> int:
        """By the same rule as ours, so that the same luck gives the same choice."""
        task, normals = self.task, luck.normals
        sides = (np.arange(size) / task.longest_step for size in (task.width, task.height))
        by_x, by_y = (_root(side, particle[2]) for side in sides)
        by_level = _root(np.asarray(board.levels.values[0]), particle[3]) @ normals.features[0]
        terms = [(by_x @ normals.location @ by_y.T).ravel(), by_level[board.levels.of_tile[0]]]
        draw = np.sqrt(particle[:2]) @ terms
        if seen:
            across = kernel(particle, squared[:, seen])
            noise = np.sqrt(self.noise_variance) * normals.noise[: len(seen)]
            among = across[:, seen] + self.noise_variance * np.eye(len(seen))
            draw += np.linalg.solve(among, rewards[seen] - draw[seen] - noise) @ across
        return int(draw.argmax())

    def _jittered(self, particles: Particles, luck: Luck) -> Particles:
        low, high = (np.repeat(np.array(bounds), 2) for bounds in (LOWEST, HIGHEST))
        moved = particles + self.jitter * np.tan(np.pi * (luck.jitter.reshape(4, -1).T - 0.5))
        folded = (moved - low) % (2 * (high - low))
        return low + np.minimum(folded, 2 * (high - low) - folded)


def _by_weight(weights: Float[np.ndarray, "particles"], shares: Any) -> Any:
    return np.searchsorted(np.cumsum(weights)[:-1], shares, side="right")


def _root(places: Float[np.ndarray, "places"], scale: float) -> Float[np.ndarray, "places places"]:
    correlations = np.exp(-0.5 * ((places[:, None] - places) / scale) ** 2)
    return np.linalg.cholesky(correlations + NUGGET * np.eye(len(places)))
