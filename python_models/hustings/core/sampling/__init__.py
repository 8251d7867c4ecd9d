"""Samples PyMC models whose parameters are shares and scales.

A model is compiled once for any size of data. Its posterior is then reshaped to be close to a
standard normal, which gives the Laplace approximation at once and NUTS in a few steps a draw.
"""

import warnings

# PyMC imports ArviZ, which announces its plans once a day.
warnings.filterwarnings("ignore", r"\s*ArviZ is undergoing", FutureWarning)
