"""Run by elex-solver's own Python: a weighted median regression of each party's relative change."""

import pickle
import sys
import time
from pathlib import Path

import numpy as np
from elexsolver.QuantileRegressionSolver import QuantileRegressionSolver

file = Path(sys.argv[1])
problems = pickle.loads(file.read_bytes())
answers = []
for features, before, after, voters, count in problems:
    x, before, after, voters = map(np.array, (features, before, after, voters))
    started, predicted = time.process_time(), np.zeros_like(before)
    used = np.append(True, np.ptp(x[:count, 1:], axis=0) > 0)
    for party, (last, now) in enumerate(zip(before.T + 0.01, after.T + 0.01, strict=True)):
        solver = QuantileRegressionSolver()
        change, weights = (now / last - 1)[:count], (voters * last)[:count]
        solver.fit(x[:count, used], change, weights=weights)
        predicted[:, party] = last * (1 + solver.predict(x[:, used])[0]) - 0.01
    answers.append((predicted.tolist(), time.process_time() - started))
file.write_bytes(pickle.dumps(answers))
