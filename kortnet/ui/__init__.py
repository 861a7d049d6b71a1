"""What people see and type: the line interface and the full screen."""
