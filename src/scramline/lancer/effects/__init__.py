"""Effects as data: their vocabulary, their written form, and the rule that plays them. See docs/gear.md."""
