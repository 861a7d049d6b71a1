"""The parts of tune_vandatta.py."""
