"""`--browser`: the laptop's own seat and menu, in a page that only its owner can open."""
