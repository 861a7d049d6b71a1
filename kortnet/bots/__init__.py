"""Computer players. A bot gets one seat's view and events, and answers with ordinary moves."""
