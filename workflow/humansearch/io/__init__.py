"""Files and tables. A user's trials enter through user_data.py."""

# A dataset's `source` if agents make it, and the `data` column of every table made from agents.
SIMULATED = "simulated"
# A dataset's `source` if it is a user's own file.
USER_FILE = "file"
# Everybody's condition, where a user's table has none.
NO_CONDITION = "all"
# The path of a table that came as a DataFrame.
IN_MEMORY = "<DataFrame>"
