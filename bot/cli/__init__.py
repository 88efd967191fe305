"""The `homeroom` command: it parses and delegates."""
