"""Reading mathematics, judging answers and verifying keys. Only `schema` and `checks` are light to import."""
