"""What every layer needs, and none of it about cells.

`errors` and `limits` say what is refused. `arguments`, `counts` and `grammars` read what users
give, `text` words numbers for them, and `files` reads and writes safely. `settings` says what the
engine may use, and `control` watches and stops a long job. `package` loads our own parts late, and
`platform` is the only module that knows the operating system.
"""
