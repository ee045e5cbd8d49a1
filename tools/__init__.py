"""What measures acta and is no part of it: benchmarks, fuzzing and mutation."""
