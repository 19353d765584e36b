#!/bin/sh
# One job of `cudatest run --slurm`. With exec, Slurm's SIGTERM reaches cudatest, which gets time to write its results.
exec "$@"
