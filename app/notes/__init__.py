"""Topic notes. Each topic's text is a TOML file beside this one."""
