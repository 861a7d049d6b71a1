"""A guest's side: joining, mirroring the view, and coming back after a break."""
