"""A made-up class, for trying the desk."""
