from pathlib import Path

ROOT = Path(__file__).parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
CASES = ROOT / "tests" / "cases"
DEMO = ROOT / "replay_ui" / "demo"

CARTAS = CONFORMANCE / "cartas.csv"
WHOLE_MATCHES = sorted((CONFORMANCE / "matches").glob("*.acta"))
ALL_CASES = [*sorted((CONFORMANCE / "cases").glob("*.acta")), *WHOLE_MATCHES, *sorted(CASES.glob("*.acta"))]
