"""Seeded property tests of the engine, and the generators behind them."""
