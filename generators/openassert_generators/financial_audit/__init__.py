"""Expense claims, payables and their approvals."""
