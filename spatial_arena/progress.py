"""A progress bar on stderr, shown only on a terminal."""

from functools import partial

from tqdm import tqdm

progress_bar = partial(tqdm, disable=None, leave=False, dynamic_ncols=True, smoothing=0.05)
