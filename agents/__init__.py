"""The three graphs, and the checks that hold them to account."""
