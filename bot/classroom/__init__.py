"""Who may do what, and a mark's way from draft to released."""
