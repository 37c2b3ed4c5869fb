"""`cruxbot run` against the stand-in. SIGUSR1 makes it forget all the odds it has worked out."""

import signal
import sys

from tests.stand_in.launch import launch


def empty_rule_caches(*_):
    for name, module in list(sys.modules.items()):
        if name.startswith("rules."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, empty_rule_caches)
    launch(sys.argv[1], "run")
