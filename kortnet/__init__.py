"""Vändåtta and Games in the terminal, across a local network.

The commands, the line interface and the wire protocol are kortnet's public interface. Of the
Python names, only `__version__` and `kortnet.cli.main` are public.
"""

__version__ = "2.0.0"
