"""Files and lines in, games out: the scenario file, the command language, and playing a scenario once."""
