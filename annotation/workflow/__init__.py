"""Batches and their three stages: blind labelling, arbitration and the spot check."""
