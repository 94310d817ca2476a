"""Non-negative weights under a softmax loss for a ranking, and a logistic model for chances."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Floats = NDArray[np.float64]
# Weights are drawn towards one small value. Signals that say much the same then share their weight, which carries over
# to other repositories better than a few large weights do.
PENALTY, USUAL_WEIGHT = 0.004, 0.5
# The loss of one target levels off at 1 / PATIENCE, so a target that no signal finds cannot drag the weights about.
PATIENCE = 0.15


@dataclass
class Sample:
    """One question's places, with a row of signals each."""

    signals: Floats
    is_target: NDArray[np.bool_]


def fit(samples: list[Sample]) -> Floats:
    """Each question counts once, and its targets share that. A target competes with the places that are none."""
    usable = [sample for sample in samples if sample.is_target.any() and not sample.is_target.all()]
    parts = [(sample.signals[sample.is_target], sample.signals[~sample.is_target]) for sample in usable]

    def loss(weights: Floats) -> tuple[float, Floats]:
        total, gradient = 0.0, np.zeros_like(weights)
        for targets, others in parts:
            own, rest = targets @ weights, others @ weights
            odds = np.exp(rest - rest.max())
            rivals = rest.max() + np.log(odds.sum())
            losses = np.logaddexp(0, rivals - own)
            missed = -np.expm1(-losses) * np.exp(-PATIENCE * losses)
            total -= np.expm1(-PATIENCE * losses).mean() / PATIENCE
            gradient += missed.mean() * (odds @ others) / odds.sum() - missed @ targets / len(own)
        offsets = weights - USUAL_WEIGHT
        return total / len(parts) + PENALTY * float(offsets @ offsets), gradient / len(parts) + 2 * PENALTY * offsets

    start = np.full(samples[0].signals.shape[1], USUAL_WEIGHT)
    result = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(start), tol=1e-6)
    return np.asarray(result.x, dtype=np.float64)


def fit_logistic(
    features: Floats, is_target: Floats, counts: Floats, penalties: Floats, least: Floats | None = None
) -> Floats:
    """Weights whose sum is the log odds of a target. `counts` weighs each row, and `least` bounds each weight."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = features @ weights
        total = counts @ (np.logaddexp(0, odds) - is_target * odds) + penalties @ weights**2 / 2
        return float(total), features.T @ (counts * (expit(odds) - is_target)) + penalties * weights

    bounds = None if least is None else [(low, None) for low in least]
    result = minimize(loss, np.zeros(len(penalties)), jac=True, method="L-BFGS-B", bounds=bounds)
    return np.asarray(result.x, dtype=np.float64)
