"""Turns a line into a plan and a reason, each checked by replay through the engine."""
