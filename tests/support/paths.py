from pathlib import Path

from schemas.notation.expectations import read_expectations

ROOT = Path(__file__).parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
CASES = ROOT / "tests" / "cases"
DEMO = ROOT / "replay_ui" / "demo"
STATIC = ROOT / "replay_ui" / "static"

CARTAS = CONFORMANCE / "cartas.csv"
# Cards that keep to edition 1's phrasebook, as the demo's do not.
PHRASEBOOK_CARDS = ROOT / "tests" / "support" / "phrasebook_cards.csv"
WHOLE_MATCHES = sorted((CONFORMANCE / "matches").glob("*.acta"))
ALL_CASES = [*sorted((CONFORMANCE / "cases").glob("*.acta")), *WHOLE_MATCHES, *sorted(CASES.rglob("*.acta"))]
PLAYED_CASES = [each for each in ALL_CASES if not read_expectations(each.read_text("utf-8")).refusal]
