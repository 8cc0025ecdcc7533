"""Runs the rules over every roll, or over many sampled fights. It knows steps, and no scenario's question."""
