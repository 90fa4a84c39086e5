"""Tool calls of AI agents, with their grants and approvals."""
