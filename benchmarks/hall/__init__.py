"""A hall of simulated students, who sit an exam against a real server over loopback."""
