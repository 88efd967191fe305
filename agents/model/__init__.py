"""The gateway to OpenAI-compatible servers."""
