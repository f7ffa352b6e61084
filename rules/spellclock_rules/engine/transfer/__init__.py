"""Moving creatures and maps between tables. `commands/importing.py` holds the commands."""
