"""Pattern files. Start at table.py, which lists the formats.

Each format has one module, with its reader and its writer. Those that people type by hand are in
handwritten/, and what all of them are built from is in shared/. loading/ turns a text into a
`Document`, and saving.py turns one into a file.
"""
