"""Regressions over choices or rounds, with standard errors clustered by participant."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from statsmodels.genmod import families
from statsmodels.genmod.generalized_linear_model import GLM

from humansearch.analysis.measure import Measure, lacking
from humansearch.analysis.statistics import p_value, with_interval

# With fewer, clustered standard errors mean little.
FEWEST_PEOPLE = 5
# The SD that stands behind a yes or no, in log odds.
LOGISTIC_SD = np.pi / np.sqrt(3)


def slopes(
    table: pd.DataFrame, outcome: str, predictors: Sequence[str], logistic: bool = False
) -> dict[str, Measure]:
    """Each predictor's coefficient, with the others held fixed.

    A slope is an effect of half an SD if it moves the outcome so far over the predictor's range.
    """
    people = table["participant"].nunique()
    if people < FEWEST_PEOPLE:
        too_few = Measure(np.nan, f"too few people to test ({people})", people, reliable=False)
        return dict.fromkeys(predictors, too_few)
    if table[outcome].nunique() < 2:
        return dict.fromkeys(predictors, lacking("The outcome does not vary."))

    varied = [name for name in predictors if table[name].nunique() > 1]
    family = families.Binomial() if logistic else families.Gaussian()
    design = table[varied].astype(float).assign(intercept=1.0)
    clusters = {"groups": pd.factorize(table["participant"])[0]}
    fit = GLM(table[outcome].astype(float), design, family).fit(
        cov_type="cluster", cov_kwds=clusters, use_t=True
    )
    # Where a predictor separates the outcomes, its coefficient runs off to infinity.
    separated = logistic and np.isclose(np.abs(fit.mu - 0.5), 0.5, rtol=0, atol=1e-7).any()
    found = {name: lacking(f"The predictor {name} does not vary.") for name in predictors}
    sd = LOGISTIC_SD if logistic else table.groupby("participant")[outcome].mean().std()
    for name in varied:
        slope, (low, high), p = fit.params[name], fit.conf_int().loc[name], fit.pvalues[name]
        text = f"b = {with_interval(slope, low, high)}, {p_value(p)}"
        reliable, half_sd = fit.converged and not separated, sd / 2 / np.ptp(design[name])
        measure = Measure(slope, text, people, low, high, p, half_sd=half_sd)
        found[name] = measure.doubted("the regression did not converge", not reliable)
    return found
