"""Play the stored studies again: all of them, or those named. Run it after a change to a rule or a bot."""

import argparse
import os

from oriflamme.bots.studies import STUDIES, store

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(STUDIES))
    names = parser.parse_args().names or list(STUDIES)
    if unknown := [name for name in names if name not in STUDIES]:
        parser.error(f"no such study: {', '.join(unknown)}")
    for name in names:
        print(name, flush=True)
        store(name, STUDIES[name].run(workers=os.cpu_count() or 1))
