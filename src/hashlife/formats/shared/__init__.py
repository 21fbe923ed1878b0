"""What the formats are built from: reading.py for the readers, and writing.py for the writers."""
