"""What a user can do to a workspace, as plain functions that every front end calls.

A command that may take long is given an `Activity`, through which it reports and can be cancelled.
"""
