from tests.server_settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.probes"
