"""A teacher's week: classes, setting work, handing in, review and release."""
