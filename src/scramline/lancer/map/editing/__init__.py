"""The GM's changes to a map. They trigger no rule, so nobody falls or is hurt by one."""
