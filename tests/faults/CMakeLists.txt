# Failing calls, threads and long runs.
