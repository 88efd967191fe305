"""Conversation and poems: triage, weather and poet agents, and their handoffs. `graph.CONVERSATION` is the job."""
