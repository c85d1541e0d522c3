from hypothesis import HealthCheck, settings

# The same examples on every run, and no failure because a machine is slow or busy.
settings.register_profile(
    "frontier",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("frontier")

pytest_plugins = ["tests.postgresql"]
