"""Reads a CSV file, and prints the seconds, the peak megabytes and the version."""
import resource
import sys
import time

import pandas

start = time.perf_counter()
pandas.read_csv(sys.argv[1])
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1.024e-3, pandas.__version__)
