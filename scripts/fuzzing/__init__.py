"""The inputs that fuzz.py makes. Each `fuzz_*` function gives a reader one of them."""
