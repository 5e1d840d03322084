"""The Discord front end of tensegments."""
