"""How a table outlives its host. No socket, disk or clock, and no knowledge of what a record holds.

`host.Host` and `standby.Standby` are the two ends. The product and the simulator both drive them:
a message or a tick goes in, and out comes what to store, send, open or dial, in that order.
"""
