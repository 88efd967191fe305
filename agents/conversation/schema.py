"""What the conversation is given and hands back. Plain values that survive JSON."""

from pydantic import BaseModel

from agents.language import Language


class ConversationRequest(BaseModel):
    text: str
    language: Language = "en"
    history: list[tuple[str, str]] = []


class ConversationResult(BaseModel):
    outcome: str
    text: str = ""
    engine: str = ""
