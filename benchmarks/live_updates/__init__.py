"""Server-sent events against polling, with 300 open tables of two screens each.

python -m benchmarks.live_updates [--tables 300] [--moves 10] [--seconds 20] [--web-processes 1]

It starts its own web server on loopback, on an empty data folder. Under scripts/services it uses
that throw-away PostgreSQL.
"""
