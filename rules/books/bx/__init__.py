"""The numbers of the Basic and Expert rules. In the tables, petrification is the column that paralysis shares."""
