"""The public functions that show things: as pictures, as plots, and live."""
