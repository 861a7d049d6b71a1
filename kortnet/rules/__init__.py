"""The games themselves. Chance comes in as a value; refusals and events go out as codes."""
