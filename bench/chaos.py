"""The full chaos run: 5,000 pages, a fifth of first attempts failing, and 50 kills."""

from bench.harness import scratch
from tests.support.chaos import chaos_run


def main():
    with scratch() as folder:
        requests = chaos_run(folder, pages=5000, kills=50)
    print(f"  the same rows as a calm run, and good manners in all {requests:,} requests")
