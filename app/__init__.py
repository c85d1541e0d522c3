"""The web app and the command line. This file stays empty so that commands start quickly."""
