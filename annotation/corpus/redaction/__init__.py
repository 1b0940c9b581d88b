"""Redaction in a project: its rules, what comes in, and what is stored. `masking` does the text."""
