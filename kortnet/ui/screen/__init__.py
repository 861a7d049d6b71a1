"""The full screen. Scenes paint a canvas; only `terminal` and `guest` know prompt_toolkit."""
