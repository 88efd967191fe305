"""One table of commands, and a module for each family."""
