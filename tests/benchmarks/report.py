def ratio(name, value, least=0.0, most=float("inf")):
    """Print a ratio beside its target, and return whether it is met."""
    met = least <= value <= most
    print(f"{name}: {value:.2f} ({f'at least {least}' if least else f'at most {most}'}){'' if met else '  MISSED'}")
    return met


def finish(*met):
    raise SystemExit(0 if all(met) else 1)
