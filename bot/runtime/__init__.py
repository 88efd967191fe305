"""The way of a message: inbox, session, one commit, outbox."""
