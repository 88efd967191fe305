"""LangGraph would send pupils' writing to LangSmith if the host's shell happened to ask for it."""

import os


def switch_off_langsmith() -> None:
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        os.environ[f"{prefix}_TRACING"] = os.environ[f"{prefix}_TRACING_V2"] = "false"
