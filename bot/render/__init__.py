"""A view in, messages or a picture out. Nothing here sees more than its viewer may."""
