"""python -m benchmarks.faults [--kills 200] [--updates 100000] [--engine postgresql] [--model FOLDER]"""

import argparse
import asyncio
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.faults.run import Plan, fault_run
from bot.cli.terminal import progress_bar


def main() -> None:
    parser = argparse.ArgumentParser(description="Kills and fails the bot at random, and checks the outcome.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--updates", type=int, default=100_000)
    parser.add_argument("--engine", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--model", default="rules", help="as TAXIPOT_MODEL; empty for the shipped model")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--log", type=Path, help="where to keep the bot's log")
    options = vars(parser.parse_args())
    log_file = options.pop("log")

    with progress_bar() as progress:
        result = asyncio.run(fault_run(Plan(**options), progress))
    audit, takeovers = result.audit, result.takeovers
    if log_file:
        log_file.write_text("\n".join(result.log))
    _print_counts("Faults injected", result.injected)
    print(f"Updates: {result.updates:,}; lost {audit.updates_lost}; applied twice {audit.updates_doubled}")
    for name, deliveries in (
        ("Alerts", audit.alerts),
        ("Party news", audit.news),
        ("Replies", audit.replies),
    ):
        print(f"{name}: {deliveries.due:,}")
        _print_counts(f"{name} repeated once", deliveries.repeated)
        _print_counts(f"{name} lost", deliveries.lost)
    print(f"Messages checked for showing their ride's change or end: {audit.edits_checked:,}")
    print(f"Boards checked for counting their group's open rides: {audit.boards_checked}")
    print(f"Takeovers: {len(takeovers)}; median {median(takeovers):.1f} s; longest {max(takeovers):.1f} s")
    print(f"Violations: {len(audit.violations)}", *audit.violations[:50], sep="\n  ")
    sys.exit(bool(audit.violations))


def _print_counts(title: str, counts: Counter[str]) -> None:
    print(f"{title}: {counts.total():,}", *(f"{n:6,}  {name}" for name, n in counts.most_common()), sep="\n")


if __name__ == "__main__":
    main()
