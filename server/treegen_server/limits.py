"""What the server refuses, and how much it keeps. A history's limits are `treegen.reading.history`'s."""

MAX_BODY_BYTES = 192 * 1024
MAX_LIST_BYTES = 1024 * 1024
"""The body that holds a list to be read."""
MAX_RECEIVED_BYTES = 32 * 1024 * 1024
"""waitress's own limit on a body. It is the higher, so that an oversize body gets Flask's 413, in JSON."""
MAX_HEADER_BYTES = 64 * 1024
"""The request line, with its query, and the headers together."""
MAX_LISTED_WORDS = 5_000
"""In `ban`, and in `used`."""
MAX_CONNECTIONS = 500

MAX_PLANS = 2
"""Live plans that run at once, besides one review."""
MAX_WAITING_PLANS = 6
THREADS = MAX_PLANS + MAX_WAITING_PLANS + 24
"""More than live requests can hold. Lookups lose the GIL to plans, and with few threads they would queue."""
PLAN_WAIT_SECONDS = 1.5
"""How long a live request waits for the kernels and then for its turn, in all."""
RETRY_AFTER_SECONDS = 1

CACHE_BYTES = 32 * 1024 * 1024
STORE_CHECK_SECONDS = 0.2
"""The store's file is looked at no more often than this."""
