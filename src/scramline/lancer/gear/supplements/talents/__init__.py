"""The talents of the supplements, with a rule for each rank."""
