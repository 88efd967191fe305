"""Pages and pictures through Typst, and Unicode text for chats that show no LaTeX."""
