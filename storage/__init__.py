"""What Homeroom keeps, in one SQLite file."""
