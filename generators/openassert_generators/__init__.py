"""Synthetic corpora with known faults. Nothing here imports the engine or reads its books."""
