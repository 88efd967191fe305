"""One adapter a platform: each translates, escapes and splits, and nothing else."""
