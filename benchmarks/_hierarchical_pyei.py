"""Run by pyei's own Python: fit one district with its defaults, and save the table and time."""

import sys
import time

import numpy as np
from pyei.r_by_c import RowByColumnEI

district = np.load(sys.argv[1])
before, after = district["before"], district["after"]
voters = before.sum(axis=1)
started = time.process_time()
model = RowByColumnEI("multinomial-dirichlet-modified")
model.fit(before.T / voters, after.T / voters, voters, random_seed=0, progressbar=False)
table = model.posterior_mean_voting_prefs * before.sum(axis=0)[:, None]
np.savez(sys.argv[2], table=table, seconds=time.process_time() - started)
