"""Crowds that arrive all at once: python -m benchmarks.bursts"""
