"""Executes a plan, and gives its verdicts, evidence and folder."""
