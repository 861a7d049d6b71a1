"""The full screen. Scenes paint on a `Canvas`, and `terminal` shows it through prompt_toolkit."""
