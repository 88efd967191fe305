"""The rules of the classroom, as use-cases that check every precondition themselves and know nothing of chat.

A function that changes something takes a `Unit`. One that only reads takes a reader and the person who is asking.
"""
