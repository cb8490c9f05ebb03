"""The two works' experiments as browser tasks: their plans, server, records and export."""
