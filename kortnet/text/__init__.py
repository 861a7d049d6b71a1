"""Words for people, in their language. Everything here is looked up by plain codes."""
