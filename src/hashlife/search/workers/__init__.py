"""Runs numbered pieces of work in batches, on this machine's processes or on a Dask cluster.

A batch is anything that follows `dispatch.Batch`. Start with `dispatch.py`.
"""
