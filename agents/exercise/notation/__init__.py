"""Reading the Markdown and LaTeX of a question. One reader serves the checks, the pages and the plain text."""
