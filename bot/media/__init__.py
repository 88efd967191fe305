"""Documents in; pages, charts and spreadsheets out."""
