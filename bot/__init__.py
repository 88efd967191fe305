"""Everything between a chat platform and the agents."""
