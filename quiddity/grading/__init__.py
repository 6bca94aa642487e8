"""Find hand-ins, run them, write reports. `command.py` tells the whole story in order."""
