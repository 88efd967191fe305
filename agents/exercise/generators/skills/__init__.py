"""One module for each subject. `catalogue` imports them all, which registers their skills."""
