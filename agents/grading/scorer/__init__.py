"""The built-in scorer. Its dictionaries are large, so it runs in the isolation pool."""
