"""Results as blocks of a reply."""
