"""The rules of both systems. Pure Python: no Django, no I/O."""
