"""Runs random soups to their ends, on one machine or many. docs/search.md is the manual."""
